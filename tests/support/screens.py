"""Every screen of the page, and the sizes that it must fit."""

import limitx
from limitx_cli.web import api
from player import control
from positions import DATA, EXAMPLES, finished_game, table_near_end

SIZES = [
    {"width": width, "height": height}
    for width, height in [
        *((320, 568), (360, 640), (360, 560), (375, 553)),
        *((640, 360), (844, 340), (1366, 650)),
    ]
]


def ask(route, game, **query):
    """What the page would be answered."""
    return api.Request(route, query, limitx.dumps(game).encode()).answer()


def first_moves(game, count):
    return limitx.from_dict(game.to_dict() | {"moves": game.history[:count]})


def four_players():
    return limitx.load(DATA / "levelx-four-players.json")


def worst_move(player):
    """For the draw in hand."""
    return limitx.hint(player.game(), player.stored()["draw"], depth=1).moves[-1].move


def tour(player):
    """Goes from screen to screen, and yields the name of each."""
    for part in (_front, _limit, _practice, _table, _levelx, _coach):
        yield from part(player)


def _hinted(player, draw):
    player.type(draw)
    player.settle("#status small:not(.thinking, #remark)")


def _front(player):
    yield "front door"
    player.fill_in("levelx", names=["Ann", "Bob", "Jörg", "Wilhelmina-Charlotte"])
    yield "new game, Level X"
    player.fill_in("limit", "practice")
    yield "new practice"
    player.visit("help/hints")
    yield "help"
    player.visit("box", ".box-tiles")
    yield "my box"


def _limit(player):
    player.upload(limitx.load(EXAMPLES / "board.json"))
    player.hurry(control("pick", "0:12"), control("pick", "1:11"))
    yield "Limit, naming a tile"
    _hinted(player, "12-11-10")
    yield "Limit, a hint"
    player.hurry(control("why"), "#why table")
    yield "Limit, why"
    player.hurry(control("close"))
    player.type("B1")
    yield "Limit, a message"
    player.press("Backspace")
    game = first_moves(finished_game("limit", 1), 30)
    player.upload(game)
    player.hurry(control("menu"))
    yield "menu"
    player.hurry(control("menu", "mend"), "#dock .quiet", control("tile", game.history[3].move))
    yield "Limit, mending"
    player.hurry(control("tile", game.history[9].move))
    yield "Limit, mended"
    player.hurry(control("done"), "#prompt a", control("turn", 12))
    player.settle(".cell.best")
    yield "Limit, stepping"
    player.hurry(control("back"))
    player.menu("setUp")
    yield "Limit, set-up"
    player.upload(finished_game("limit", 1))
    yield "Limit, the end"


def _practice(player):
    player.start("easy", "practice", seed=123456)
    for cell in ("A1", "B2", "C5"):
        player.hurry(control("move", cell))
        if player.count(control("keep")):
            player.hurry(control("keep"))
    yield "Easy, a verdict"
    player.hurry(control("move", worst_move(player)))
    yield "Easy, a mistake"
    player.hurry(control("keep"))
    while not player.stored()["finished"]:
        player.hurry(control("hints"), ".move.best")
    player.settle("#grade p")
    yield "Easy, the end"
    player.hurry(".next-steps .primary")
    player.settle("#review-note:empty")
    yield "Easy, review"


def _table(player):
    # A stored game, as the height of a row depends on how much its move does.
    table = limitx.load(DATA / "table-of-six.json")
    player.upload(first_moves(table, 20))
    yield "table, naming a tile"
    player.type(" ".join([table.history[20].draw, table.boards[0].history[20].move]))
    player.settle(".move.best")
    yield "table, a hint"
    player.menu("rename")
    player.settle(".renaming")
    yield "table, names"
    table, draw = table_near_end("limit", 6, empty=1)
    player.upload(table.play(draw, [board.moves(draw)[0] for board in table.boards]))
    yield "table, the end"


def _levelx(player):
    player.upload(first_moves(four_players(), 41))
    player.hurry(control("pick", 1), control("pick", 1))
    yield "Level X, naming a roll"
    _hinted(player, "1134")
    yield "Level X, a hint"
    player.menu("menu", "mend")
    player.hurry(control("turn", 40))
    yield "Level X, mending"
    player.hurry(control("done"))
    player.menu("setUp")
    player.hurry(control("bonus", 6))
    player.settle("#fault:not(:empty)")
    yield "Level X, set-up"
    player.start("levelx", "practice", seed=3)
    player.hurry(control("move", "pass"))
    yield "Level X, a mistake"
    player.upload(four_players())
    yield "Level X, the end"
    player.menu("share")
    player.settle(".link")
    yield "share"
    player.hurry(control("close"), ".next-steps .primary")
    player.settle("#review-note:empty")
    yield "Level X, review"
    player.visit("games", ".thumb .rows")
    player.hurry('[data-key^="doom:"]')
    yield "games"


def _coach(player):
    player.visit("coach")
    yield "puzzles"
    player.visit("drills", "#dock")
    yield "a drill"
    player.hurry(control("showMe"))
    player.until("!document.getElementById('reason').textContent.startsWith('Finding')")
    yield "a drill, answered"
    player.visit("lessons", ".card")
    yield "lessons"
    player.visit("progress", "#level")
    yield "progress"
    player.visit("", "#continue, #door-news a")
    yield "front door, later"

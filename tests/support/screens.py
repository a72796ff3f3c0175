"""Every screen of the page, and the sizes that it must fit."""

import limitx
from player import control
from positions import DATA, EXAMPLES, finished_game, table_near_end

SIZES = [
    {"width": width, "height": height}
    for width, height in [(360, 640), (360, 560), (375, 553), (640, 360), (844, 340), (1366, 650)]
]


def first_moves(game, count):
    return limitx.from_dict(game.to_dict() | {"moves": game.history[:count]})


def four_players():
    return limitx.load(DATA / "levelx-four-players.json")


def tour(player):
    """Goes from screen to screen, and yields the name of each."""

    def hinted(draw):
        player.type(draw)
        player.settle("#status small:not(.thinking)")

    yield "new game"
    player.fill_in("levelx", names=["Ann", "Bob", "Jörg", "Wilhelmina-Charlotte"])
    yield "new game, Level X"
    player.upload(limitx.load(EXAMPLES / "board.json"))
    player.hurry(control("pick", "0:12"), control("pick", "1:11"))
    yield "Limit, naming a tile"
    hinted("12-11-10")
    yield "Limit, a hint"
    player.hurry(control("why"), "#why-body table")
    yield "Limit, why"
    player.hurry(control("closeWhy"))
    player.type("B1")
    yield "Limit, a message"
    player.press("Backspace")
    player.upload(first_moves(finished_game("limit", 1), 30))
    player.hurry(control("mend", 12))
    yield "Limit, mending"
    player.hurry(control("stopMending"))
    player.menu("beginSetUp")
    player.hurry("[data-action=lift]")
    yield "Limit, set-up"
    player.upload(finished_game("limit", 1))
    yield "Limit, the end"
    player.start("easy", "practice", seed=123456)
    for cell in ("A1", "B2", "C5", "E3", "D1"):
        player.type(cell)
    player.settle(".move.best")
    yield "Easy, practice"
    player.menu("review")
    player.settle("#review-note:empty")
    yield "Easy, review"
    # A stored game, as the height of a row depends on how much its move does.
    table = limitx.load(DATA / "table-of-six.json")
    player.upload(first_moves(table, 20))
    yield "table, naming a tile"
    player.type(" ".join([table.history[20].draw, table.boards[0].history[20].move]))
    player.settle(".move.best")
    yield "table, a hint"
    table, draw = table_near_end("limit", 6, empty=1)
    player.upload(table.play(draw, [board.moves(draw)[0] for board in table.boards]))
    yield "table, the end"
    player.upload(first_moves(four_players(), 41))
    player.hurry(control("pick", 1), control("pick", 1))
    yield "Level X, naming a roll"
    hinted("1134")
    yield "Level X, a hint"
    player.hurry(control("mend", 40))
    yield "Level X, mending"
    player.hurry(control("stopMending"))
    player.menu("beginSetUp")
    player.hurry(control("toggleBonus", 6))
    player.settle("#fault:not(:empty)")
    yield "Level X, set-up"
    player.upload(four_players())
    yield "Level X, the end"
    player.hurry(control("dialog", "menu"))
    yield "menu"
    player.hurry(control("dialog", "games"), "[data-action=doom]")
    yield "games"
    player.hurry(control("dialog"))
    player.menu("dialog", "share")
    yield "share"
    player.hurry(control("dialog"), control("review"))
    player.settle("#review-note:empty")
    yield "Level X, review"

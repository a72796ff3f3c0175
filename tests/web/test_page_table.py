"""One phone keeps a whole table of a tile game."""

import pytest

import limitx
from limitx._render.values import rough_chance
from limitx_cli.web import api
from player import control
from positions import table_near_end

NAMES = ["Ann", "<b>Jörg", "Cy"]
ON_SHOW = "#seats [aria-pressed=true] bdi"


def ask(route, game, **query):
    return api.Question(route, query, limitx.dumps(game).encode()).answer()


def moves(player):
    return [" ".join(turn) for turn in player.game().history]


def practising(game, seed):
    return limitx.from_dict(game.to_dict() | {"practice": {"seed": seed}})


def test_the_standings_are_the_same_whoever_is_on_show():
    table, draw = table_near_end("easy", 3, empty=4)
    shares = limitx.evaluate(table.play(draw, [None] * 3), depth=1).values
    for player in "123":
        answer = ask("advice", table, draw=draw, player=player)
        assert answer["values"] == [rough_chance(share) for share in shares]
        assert answer["moves"][0]["move"] == limitx.hint(table, draw, player=player, depth=1).best


def test_a_tile_of_the_start_is_moved_on_one_board_and_renamed_on_all():
    players = [{"board": {cell: "1-2-3"}} for cell in ("A1", "B1")]
    table = limitx.from_dict({"game": "easy", "players": players})
    answer = ask("mend", table, player="2", target="B1", entry="9-7-8 c3")
    boards = limitx.loads(answer["file"]).to_dict()["players"]
    assert boards == [{"board": {"A1": "9-7-8"}}, {"board": {"C3": "9-7-8"}}]


def test_what_cannot_be_done_at_a_table_is_refused():
    table = limitx.new("easy", 2).play("1-2-3", "A1,B1")
    with pytest.raises(limitx.OptionError, match="a set-up is of one board"):
        ask("setup", table)
    with pytest.raises(limitx.RuleError, match="the engine plays this board"):
        ask("mend", practising(table, 1), player="2", target="1")
    with pytest.raises(limitx.RuleError, match="the engine plays this board"):
        ask("position", practising(table, 1), player="2", entry="9-7-8 C3")
    with pytest.raises(limitx.OptionError, match="no such move"):
        ask("mend", table.play("9-7-8", "C3"), player="2", target="2")


def test_a_table_of_one_plays_as_one_board():
    alone = limitx.new("easy", ["Ann"])
    draw = alone.random_draw(3)
    answer = ask("position", practising(alone, 3), held=draw, move="A1")
    assert answer["board"] == {"A1": draw} and len(answer["rival"]["board"]) == 1
    after = limitx.loads(answer["file"])
    assert ask("position", after, undo="1")["draw"] == draw
    assert ask("advice", after)["values"] == ask("advice", after.boards[0])["values"]
    assert ask("setup", after)["board"] == {"A1": draw}


def test_a_tile_is_named_once_and_a_double_tap_places_for_one_player(player):
    player.start("easy", names=NAMES)
    player.name_tile("9-7-8")
    player.settle(".move.best")
    assert all(chance.endswith("%") for chance in player.each("#seats small"))
    before = player.boxes("#board .ring, #seats button")
    player.double_tap("move", "C3", 150)
    assert moves(player) == ["9-7-8 C3,-,-"]
    assert player.text(ON_SHOW) == NAMES[1]
    assert player.boxes("#board .ring, #seats button") == before
    player.reload()
    player.tap("move", "C3")
    player.tap("move", "A1")
    assert moves(player) == ["9-7-8 C3,C3,A1"]
    assert player.text("#status") == "Which tile?"


def test_undo_and_redo_follow_the_order_of_the_taps(player):
    player.start("easy", names=NAMES)
    player.type("9-7-8")
    player.hurry(control("showSeat", 2), *(control("move", cell) for cell in ("A1", "B1", "C1")))
    assert moves(player) == ["9-7-8 B1,C1,A1"]
    player.hurry(control("undo"), control("undo"), control("redo"), control("undo"))
    assert moves(player) == ["9-7-8 -,-,A1"]
    player.hurry(control("undo"))
    assert (moves(player), player.stored()["draw"], player.text(ON_SHOW)) == ([], "9-7-8", "Cy")


def test_a_tile_is_mended_while_another_is_going_round(player):
    player.upload(limitx.new("easy", NAMES).play("1-2-3", "A1,B1,C1").play("9-7-8", "E1"))
    player.hurry(control("showSeat", 0), control("mend", 1), control("dropDraw"))
    player.type("5-6-4 D2")
    assert moves(player) == ["5-6-4 D2,B1,C1", "9-7-8 E1,-,-"]
    player.hurry("#choices [data-action=showSeat]", control("move", "A2"))
    assert moves(player)[-1] == "9-7-8 E1,A2,-"


def test_the_end_has_every_score_the_winner_a_link_and_a_review(player, visit):
    whole, draw = table_near_end("easy", 3, empty=1)
    whole = whole.play(draw, [board.moves(draw)[0] for board in whole.boards])
    player.upload(whole.undo())
    player.hurry("#board [data-action=move]")
    score = whole.score()
    totals = player.each("#choices td:last-child")
    assert totals == [str(total) for total in sorted(score.totals, reverse=True)]
    assert player.text("#status") == f"Game over: {score.winners[0]} wins."
    player.menu("dialog", "share")
    assert visit(url=player.each("#game-link", "element.value")[0]).game() == whole
    player.hurry(control("dialog"), control("review"))
    player.settle(".mistakes .cell.played")
    assert player.each("#review h3 bdi") == list(whole.names)


def test_in_practice_the_engine_is_a_rival_at_the_table(player):
    player.touch("[name=game][value=easy]")
    player.touch("[name=mode][value=practice]")
    player.touch("#start")
    player.hurry(control("move", "C3"))
    table = player.game()
    assert table.names == ("You", "Engine") and len(table.history) == 1 and not table.pending
    player.hurry(control("showSeat", 1))
    assert not player.count("[data-action=move]")
    player.hurry(control("undo"))
    assert (moves(player), player.stored()["draw"]) == ([], table.history[0].draw)

"""The page says why one move is better than another."""

import pytest

import limitx
from limitx._render.values import rough_chance
from limitx_cli.web import api
from player import control
from positions import finished_game, table_near_end
from screens import first_moves, four_players


def test_it_is_deep_so_that_it_can_be_stopped():
    assert api.Request("why", {"deep": "1"}, b"").is_deep


@pytest.mark.parametrize("query", [{}, {"draw": "1-2-3"}, {"draw": "9-7-8", "other": "A1"}])
def test_a_draw_or_move_that_cannot_be_is_refused(query):
    body = limitx.dumps(limitx.new("easy").play("1-2-3", "A1")).encode()
    with pytest.raises(limitx.LimitxError):
        api.Request("why", query, body).answer()


def test_the_chances_are_drawn_for_the_seat_on_show_and_no_tap_places(player):
    table, draw = table_near_end("easy", 2, empty=4)
    hint = limitx.hint(table, draw, player=2, exact=True)
    player.upload(table)
    player.type(draw)
    player.hurry(control("showSeat", 1), "#status small:not(.thinking)", control("why"))
    worst = hint.moves[-1].move
    for move in hint.best, worst:
        why = limitx.why(hint, move)
        player.shows("#why-note", why.summary)
        player.settle(f".explained[data-cell={move}]")
        chances = [rough_chance(line["chance"]) for line in why.moves[move]["lines"]]
        assert player.each(".chances text") == chances != []
        player.tap("compare", worst)
    player.tap("close")
    assert player.game() == table and not player.count("dialog[open]")


def test_a_mistake_of_level_x_is_explained_over_its_review(player):
    player.upload(first_moves(four_players(), 12))
    player.menu("menu", "review")
    player.hurry("#review-note:empty", control("why"))
    player.shows("#why", "chips at the end")
    mistake = player.each(".mistakes li > p")[0]
    better, played = player.each("#why tr:first-child th:not(:first-child)")[:2]
    assert mistake.endswith(f"{better} was better than {played}")
    player.press("Escape")
    assert player.count("#review") and not player.count("dialog[open]")


def test_why_stays_at_hand_after_ones_own_move(player):
    game = first_moves(finished_game("easy", 1), 6)
    draw = next(iter(game.draws()))
    hint = limitx.hint(game, draw, depth=1)
    player.upload(game)
    player.type(draw)
    player.settle(".move.best")
    player.hurry(control("move", hint.moves[-1].move), control("why"), "#why table")
    assert player.each("#why th")[1:3] == [hint.best, hint.moves[-1].move]

"""Matches of several rounds, where the points carried count towards the win."""

import pytest

import limitx
from positions import table_near_end


def carrying(game, carried, match=None):
    data = game.to_dict()
    seats = [seat | {"carried": c} for seat, c in zip(data["players"], carried, strict=True)]
    return limitx.from_dict(data | {"players": seats, "match": match})


def test_the_next_round_takes_over_names_rules_and_totals():
    played, _ = table_near_end("limit", 2, 0)
    data = played.to_dict() | {"rules": {"rays": "sun-and-moon"}, "notes": "first"}
    first = carrying(limitx.from_dict(data), [10, -60], {"round": 2, "of": 3})
    red, blue = first.score().totals
    assert first.next_round().to_dict() == {
        "format": 3,
        "game": "limit",
        "rules": {"rays": "sun-and-moon"},
        "match": {"round": 3, "of": 3},
        "players": [{"name": "Red", "carried": red + 10}, {"name": "Blue", "carried": blue - 60}],
        "moves": [],
    }


def test_only_a_finished_round_with_one_to_come_has_a_next():
    played, _ = table_near_end("easy", 2, 0)
    last = carrying(played, [0, 0], {"round": 4, "of": 4})
    with pytest.raises(limitx.RuleError, match="not over yet"):
        played.undo().next_round()
    with pytest.raises(limitx.RuleError, match="over after round 4"):
        last.next_round()
    with pytest.raises(limitx.RuleError, match="not played in rounds"):
        limitx.new("levelx").next_round()
    assert last.next_round(5).match == {"round": 5, "of": 5}
    assert played.next_round().match is None
    assert played.boards[0].next_round(4).carried == played.score().totals[:1]


def test_the_match_total_decides():
    played, _ = table_near_end("easy", 2, 0)
    red, blue = played.score().totals
    for lead, winners in (1, ("Red",)), (0, ("Red", "Blue")), (-1, ("Blue",)):
        score = carrying(played, [500 + blue + lead, 500 + red]).score()
        assert (score.totals, score.winners) == ((red, blue), winners)
        assert score.to_dict()["players"][1]["match_total"] == 500 + red + blue


@pytest.mark.parametrize(("match", "aim"), [(None, "win"), ((3, 4), "score"), ((4, 4), "win")])
def test_hints_play_for_the_win_in_the_last_round(match, aim):
    game, draw = table_near_end("easy", 2, 3)
    game = carrying(game, [5, 0], match and {"round": match[0], "of": match[1]})
    assert limitx.hint(game, draw).aim == aim


@pytest.mark.parametrize("lead", [-20, -7, 0, 12])
@pytest.mark.parametrize("mover", [1, 2])
def test_exact_chances_count_the_points_carried(lead, mover):
    table, draw = table_near_end("easy", 2, 2)
    game = carrying(table, [900 + lead, 900]).for_player(mover)
    rival = limitx.hint(game.boards[2 - mover], draw, exact=True).best
    for move in limitx.hint(game, draw, exact=True).moves:
        after = game.play(draw, [move.move, rival][:: 1 if mover == 1 else -1])
        ends = [after.play(t, [b.moves(t)[0] for b in after.boards]) for t in after.draws()]
        assert move.value == pytest.approx(
            sum(e.score().shares[mover - 1] for e in ends) / len(ends)
        )
        assert move.expected == pytest.approx(
            sum(e.score().totals[mover - 1] for e in ends) / len(ends)
        )


def test_a_player_far_behind_is_told_so():
    game = carrying(limitx.new("easy", ["Red", "Blue"]), [410, 502], {"round": 4, "of": 4})
    hint = limitx.hint(game, "9-7-8")
    assert hint.value < 0.05
    assert 160 < hint.moves[0].expected < 180
    assert limitx.evaluate(game).values[1] > 0.95


@pytest.mark.parametrize("players", [["engine", "noisy"], ["engine@150", "random"]])
def test_simulations_award_the_match_and_report_the_round(players):
    table, _ = table_near_end("easy", 2, 5)
    level = limitx.simulate(table, games=8, depth=1, players=players)
    behind = limitx.simulate(carrying(table, [0, 400]), games=8, depth=1, players=players)
    assert behind.player.mean == 0
    assert behind.players[1].parts["lines"].tolist() == level.players[1].parts["lines"].tolist()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"players": 2, "match": {"round": 5, "of": 4}}, "from 1 to 4, not 5"),
        ({"players": 2, "match": {"round": 1}}, "1 to 10 rounds"),
        ({"players": 2, "match": 4}, "must look like"),
        ({"players": [{"carried": 1.5}]}, "whole number"),
        ({"players": [{"carried": 10**6}]}, "up to 15,000"),
        ({"match": {"round": 1, "of": 4}}, "for a table of a tile game"),
        ({"game": "levelx", "players": [{"carried": 3}, {}]}, "unknown key 'carried'"),
    ],
)
def test_impossible_matches_are_refused(data, cause):
    with pytest.raises(limitx.LimitxError, match=cause):
        limitx.from_dict({"game": "easy"} | data)


@pytest.mark.parametrize("name", ["easy", "limit"])
def test_a_small_lead_before_the_last_round_is_no_certain_win(name):
    players = [{"carried": points} for points in (116, 116, 123)]
    table = limitx.from_dict({"game": name, "players": players, "match": {"round": 2, "of": 2}})
    one, two, leader = limitx.evaluate(table).values
    assert one == pytest.approx(two) and 0.1 < one < leader < 0.8

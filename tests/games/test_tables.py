import json
import pickle
import random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitx

FILE = {
    "format": 2,
    "game": "limit",
    "players": [
        {"name": "Red", "board": {"D4": "1-2-3"}},
        {"name": "Blue", "board": {"A1": "1-2-3"}},
    ],
    "moves": [["12-11-10", ["A1", "G4"]], ["9-6-5", [None, "E3"]]],
    "notes": {"where": "club night"},
}


def played_at_random(name, seats, placements, seed):
    """The seats place in any order."""
    chance, game = random.Random(seed), limitx.new(name, [f"P{n}" for n in range(seats)])
    for _ in range(placements):
        if game.finished:
            break
        game = game.for_player(chance.choice(game.waiting or range(seats)) + 1)
        draw = game.random_draw(seed)
        game = game.play(draw, chance.choice(game.moves(draw)))
    return game


tables = st.builds(
    played_at_random,
    st.sampled_from(["limit", "easy"]),
    st.integers(1, 6),
    st.integers(0, 60),
    st.integers(0, 99),
)


def test_a_file_is_read_and_written_back():
    game = limitx.from_dict(FILE)
    assert (game.names, game.pending, game.waiting) == (("Red", "Blue"), "9-6-5", (0,))
    assert game.history == (("12-11-10", "A1,G4"), ("9-6-5", "-,E3"))
    assert [list(board.board) for board in game.boards] == [["A1", "D4"], ["A1", "E3", "G4"]]
    assert game.draws() == {"9-6-5": 1}
    assert json.loads(limitx.dumps(game)) == FILE


def test_one_board_is_still_format_1():
    for game in limitx.new("easy"), limitx.new("easy", players=1):
        assert game.to_dict() == {"format": 1, "game": "easy", "moves": []}
    table = {"format": 2, "game": "easy", "players": 3, "moves": []}
    assert limitx.new("easy", players=3).to_dict() == table


@pytest.mark.parametrize("rest", [{"moves": [["1-2-3", "A1"]]}, {"board": {"A1": "1-2-3"}}])
def test_players_beside_one_board_are_refused(rest):
    with pytest.raises(limitx.LimitxError, match=r"one cell for each seat|makes this a table"):
        limitx.from_dict({"game": "easy", "players": ["Red", "Blue"], **rest})


@pytest.mark.parametrize(
    "data",
    [
        {"game": "easy", "players": 2},
        {"game": "easy", "Players": ["Red", "Blue"], "moves": []},
        {"players": 2, "moves": [["1-2-3", ["a1", ""]]]},
        {"players": [{"Board": {}}, {}]},
    ],
)
def test_a_table_need_not_state_its_format(data):
    assert limitx.from_dict(data).seats == 2


@given(tables)
def test_a_table_survives_files_and_pickles(game):
    assert limitx.loads(limitx.dumps(game)) == game
    for seat in range(game.seats):
        copy = pickle.loads(pickle.dumps(game.for_player(seat + 1)))
        assert (copy, copy.mover, copy.boards) == (game, seat, game.boards)


@given(tables)
def test_each_board_is_a_game_for_one(game):
    for board, total in zip(game.boards, game.score().totals, strict=True):
        alone = limitx.from_dict(board.to_dict())
        assert (alone.board, alone.score().total) == (board.board, total)
    assert len({frozenset(board.board.values()) for board in game.boards}) == 1 + bool(game.pending)


@given(tables, st.data())
def test_undo_takes_back_one_seat(game, data):
    if not game.finished:
        seat = data.draw(st.sampled_from(game.waiting or range(game.seats))) + 1
        draw = game.random_draw(0)
        after = game.for_player(seat).play(draw, game.for_player(seat).moves(draw)[0])
        assert after.undo(seat) == game
    for _ in range(sum(len(board.history) for board in game.boards)):
        game = game.undo()
    assert game == game.start


def test_a_seed_gives_a_table_the_tiles_of_one_board():
    game, alone = played_at_random("easy", 3, 57, 4), limitx.new("easy")
    for draw, move in game.boards[0].history:
        assert alone.random_draw(4) == draw
        alone = alone.play(draw, move)
    assert game.finished


@pytest.mark.parametrize(
    "move", ["A1,B2", "a1 b2", "A 1, B-2", "\uff211\uff0cB2", ["A1", "b2"], ("A1", "B2")]
)
def test_all_seats_can_place_at_once(move):
    game = limitx.new("easy", 2)
    assert game.play("1-2-3", move) == game.play("1-2-3", "A1").play("1-2-3", "B2")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"players": 7}, "1 to 6 players, not 7"),
        ({"players": []}, "1 to 6 players, not 0"),
        (
            {"players": [FILE["players"][0], {"name": "Blue", "board": {"A1": "1-2-5"}}]},
            r"player 2 \('Blue'\) has 1-2-5 on A1 and lacks 1-2-3, unlike player 1",
        ),
        ({"players": [{}, *FILE["players"]]}, "player 1 lacks 1-2-3, unlike player 2"),
        ({"players": [{}, {"board": {"H1": "1-2-3"}}]}, "player 2: board: there is no cell"),
        (
            {"moves": [["9-6-5", "B1"]]},
            "move 1: expected one cell for each seat, as in A1,C3, but got 1",
        ),
        ({"moves": [["9-6-5", ["B1", "A1"]]]}, "move 1: player 2 .*A1 is already taken"),
        ({"moves": [["1-2-3", [None, None]]]}, "move 1: tile 1-2-3 is used twice"),
        ({"moves": [["9-6-5", ["B1", 7]]]}, "move 1: player 2 .*no cell 7"),
        ({"moves": FILE["moves"][::-1]}, "move 2: player 1 .* has yet to place 9-6-5"),
    ],
)
def test_a_bad_table_is_refused_with_the_seat(change, message):
    with pytest.raises(limitx.LimitxError, match=message):
        limitx.from_dict(FILE | change)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda game: game.play("4-6-5", "B1"), "player 1 .* has yet to place 9-6-5"),
        (lambda game: game.check_draw("4-6-5"), "player 1 .* has yet to place 9-6-5"),
        (lambda game: game.play("9-6-5", "-"), "player 1 .* has yet to place 9-6-5"),
        (lambda game: game.play("9-6-5", "B1,B2"), "player 2 .* placed 9-6-5 already, on E3"),
        (lambda game: game.for_player("blue").moves("9-6-5"), "placed 9-6-5 already, on E3"),
        (lambda game: game.undo("Red"), "has yet to place 9-6-5"),
        (lambda game: game.for_player(0), r"no player 0; the seats are 1 \('Red'\), 2"),
        (lambda game: game.for_player("Green"), "no player 'Green'"),
        (lambda game: game.amend(1, "12-11-10", "A2"), "one cell for each"),
        (lambda game: game.amend(1, "12-11-10", "A2,-"), "only the last move"),
        (lambda game: game.amend(1, "12-11-10", "A1,E3"), "clashes with move 2 .*player 2"),
        (lambda _: limitx.new("easy", ["Red", "red "]).for_player("RED"), "give the seat, 1 or 2"),
        (lambda _: limitx.new("levelx").for_player(2), "nobody moves out of turn"),
    ],
)
def test_a_slip_is_named(attempt, message):
    with pytest.raises(limitx.LimitxError, match=message):
        attempt(limitx.from_dict(FILE))


def test_amending_keeps_the_later_moves():
    game = limitx.from_dict(FILE).amend(1, "12-11-8", ["A2", "G4"])
    assert game.to_dict() == FILE | {"moves": [["12-11-8", ["A2", "G4"]], FILE["moves"][1]]}


def test_the_highest_total_wins_and_a_tie_is_shared():
    column = {"A1": "9-2-3", "A2": "9-6-4", "A3": "9-7-8"}
    others = [tile for tile in limitx.new("easy").draws() if tile not in column.values()]
    cells = [cell.name for cell in limitx.new("easy").cells]
    good = column | dict(zip(cells[3:], others[:14] + others[-2:], strict=True))
    poor = good | {"A1": good["B1"], "B1": good["A1"]}
    players = [{"name": "Red", "board": good}, {"board": poor}, {"name": "Blue", "board": good}]
    score = limitx.from_dict({"game": "easy", "players": players}).score()
    assert (
        score.totals[1]
        < score.total
        == limitx.from_dict({"game": "easy", "board": good}).score().total
    )
    assert (score.winners, score.shares) == (("Red", "Blue"), (0.5, 0, 0.5))
    assert [player["share"] for player in score.to_dict()["players"]] == [0.5, 0, 0.5]
    assert limitx.from_dict(FILE).score().to_dict()["winners"] == []


@pytest.mark.parametrize("seats", range(1, 7))
def test_the_picture_shows_every_board_and_keeps_names_as_text(seats):
    game = limitx.new("limit", [f"<b>{n}" for n in range(seats)])
    picture = ElementTree.fromstring(game.to_svg(limitx.hint(game, "1-2-3", aim="score", depth=1)))
    assert {f"<b>{n}: 0" for n in range(seats)} <= set(picture.itertext())
    assert list(picture.itertext()).count("S7") >= seats

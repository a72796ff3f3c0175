"""The page's requests, without HTTP or a browser."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitx
from limitx._render.values import rough_chance
from limitx_cli.web import api
from positions import DATA, finished_game, table_near_end
from screens import ask, first_moves, four_players

ROOT = Path(__file__).parents[2]
WORDS = ["", "0", "1", "3", "99", "A1", "C3", "1-2-3", "9-7-8 E1", "1134", "5,9", "pass", "\u0663"]
WORDS += ['["a", "b"]', "[1, 2, 3, {}]", "{}"]
KEYS = ["entry", "held", "move", "first", "hinted", "player", "cell", "to", "tile", "number"]
KEYS += ["draw", "names", "at"]
STEPS = ["read", "position", "undo", "mend", "rename", "setup", "round", "look", "branch"]


def practising(game, seed):
    return limitx.from_dict(game.to_dict() | {"practice": {"seed": seed}})


def test_it_needs_no_library_for_http():
    heavy = "{'anyio', 'numpy', 'starlette', 'uvicorn'}"
    code = f"import sys, limitx_cli.web.api; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_pages_types_are_those_of_the_python_code():
    made = subprocess.check_output([sys.executable, ROOT / "scripts/page_types.py"], text=True)
    assert made == (ROOT / "cli/limitx_cli/web/page/core/api.d.ts").read_text()


@given(
    st.sampled_from(STEPS),
    st.integers(0, 2),
    st.dictionaries(st.sampled_from(KEYS), st.sampled_from(WORDS) | st.text(max_size=5)),
)
def test_any_step_gives_a_possible_position_or_a_refusal(route, kind, query):
    game = [
        limitx.from_dict({"game": "easy", "board": {"A1": "1-2-3"}}).play("5-6-4", "C3"),
        limitx.new("easy", 2).play("1-2-3", "A1,C3").play("5-6-4", "C3"),
        first_moves(four_players(), 4),
    ][kind]
    with suppress(limitx.LimitxError):
        answer = ask(route, game, **query)
        position = answer.get("position", answer)
        after = limitx.loads(position["file"]) if "file" in position else game
        assert after.name == game.name
        assert position["draw"] in (None, *after.draws())


@pytest.mark.parametrize("route", ["grade", "review", "rate", "schedule", "progress"])
@pytest.mark.parametrize("junk", ["", "-1", "[]", '{"a": 1}', '[["A1", null]]', "1e999"])
def test_what_a_browser_has_stored_may_be_damaged(route, junk):
    game = first_moves(finished_game("easy", 1), 2)
    key = ask("advice", game.start, draw=game.history[0].draw)["key"]
    query = {"found": f'{{"{key}": {junk}}}', "rating": junk, "card": junk}
    body = f'{{"game": {{"game": "easy"}}, "digests": [["a", {junk}]]}}'
    with suppress(limitx.LimitxError):
        body = body if route == "progress" else limitx.dumps(game)
        assert json.dumps(api.Request(route, query, body.encode()).answer(), allow_nan=False)


def test_a_mend_that_takes_the_tile_in_hand_empties_the_hand():
    game = limitx.new("easy").play("1-2-3", "A1")
    answer = ask("mend", game, cell="A1", tile="9-7-8", held="9-7-8")
    assert answer["board"]["placed"] == {"A1": "9-7-8"} and answer["draw"] is None


def test_a_set_up_is_the_same_position_without_its_moves():
    whole = four_players()
    games = [first_moves(whole, count) for count in range(len(whole.history) + 1)]
    match = limitx.new("limit", ["Ann", "Bob"], rules={"rays": "sun-and-moon"}, rounds=3)
    for game in [*games, finished_game("limit", 1), match.play("1-2-3", "A1,B1")]:
        flat = limitx.loads(ask("setup", game)["file"])
        assert not flat.history and flat.to_svg() == game.to_svg()
        assert (flat.score(), flat.mover, flat.rules) == (game.score(), game.mover, game.rules)


def test_the_page_leaves_other_notes_as_they_are():
    for notes in ("club night", {"where": "club", "practice_seed": 7}):
        answer = ask("position", limitx.new("easy").with_notes(notes))
        assert limitx.loads(answer["file"]).notes == notes
        assert (answer["practice"] or {}).get("seed") == ("7" if isinstance(notes, dict) else None)


def test_the_standings_are_the_same_whoever_is_on_show():
    table, draw = table_near_end("easy", 3, empty=4)
    shares = limitx.evaluate(table.play(draw, [None] * 3), depth=1).values
    for player in "123":
        answer = ask("advice", table, draw=draw, player=player)
        assert answer["values"] == [rough_chance(share) for share in shares]
        assert answer["moves"][0]["move"] == limitx.hint(table, draw, player=player, depth=1).best


def test_cells_at_a_table_differ_in_colour():
    table = first_moves(limitx.load(DATA / "table-of-six.json"), 20)
    warmths = [move["warmth"] for move in ask("advice", table, draw=min(table.draws()))["moves"]]
    assert warmths[0] == 1 and min(warmths) < 0.3


def test_a_player_who_cannot_win_gets_points():
    table, draw = table_near_end("easy", 2, empty=5)
    data = table.to_dict()
    players = data["players"] if isinstance(data["players"], list) else [{}, {}]
    hopeless = limitx.from_dict(data | {"players": [players[0], players[1] | {"carried": 900}]})
    answer, alone = ask("advice", hopeless, draw=draw), limitx.hint(table.boards[0], draw, depth=1)
    assert answer["foresight"] == "no win in reach: points"
    assert abs(float(answer["moves"][0]["text"]) - alone.value) < 2


def test_a_tile_of_the_start_is_moved_on_one_board_and_renamed_on_all():
    players = [{"board": {cell: "1-2-3"}} for cell in ("A1", "B1")]
    table = limitx.from_dict({"game": "easy", "players": players})
    moved = limitx.loads(ask("mend", table, player="2", cell="B1", to="C3")["file"])
    answer = ask("mend", moved, player="2", cell="C3", tile="9-7-8")
    boards = limitx.loads(answer["file"]).to_dict()["players"]
    assert boards == [{"board": {"A1": "9-7-8"}}, {"board": {"C3": "9-7-8"}}]


def test_what_cannot_be_done_at_a_table_is_refused():
    table = limitx.new("easy", 2).play("1-2-3", "A1,B1")
    with pytest.raises(limitx.RuleError, match="first place 9-7-8 on every board"):
        ask("setup", table.play("9-7-8", "C3"))
    with pytest.raises(limitx.RuleError, match="your opponent plays this board"):
        ask("position", practising(table, 1), player="2", held="9-7-8", move="C3")
    with pytest.raises(limitx.RuleError, match="no tile on that cell"):
        ask("mend", table.play("9-7-8", "C3"), player="2", cell="C3", to="D1")


def test_a_table_of_one_plays_as_one_board():
    alone = limitx.new("easy", ["Ann"])
    draw = alone.random_draw(3)
    answer = ask("position", practising(alone, 3), held=draw, move="A1")
    assert answer["board"]["placed"] == {"A1": draw}
    assert len(answer["practice"]["rival"]["board"]["placed"]) == 1
    after = limitx.loads(answer["file"])
    assert ask("undo", after)["draw"] == draw
    assert ask("advice", after)["values"] == ask("advice", after.boards[0])["values"]
    assert ask("setup", after)["board"]["placed"] == {"A1": draw}


@pytest.mark.parametrize("name", ["easy", "levelx"])
def test_a_grade_takes_what_was_found_in_play_and_searches_no_move_again(name, monkeypatch):
    game, found = first_moves(finished_game(name, 1), 6), {}
    for count, turn in enumerate(game.history):
        advice = ask("advice", first_moves(game, count), draw=turn.draw, tutor="1")
        wanted = (advice["moves"][0]["move"], turn.move)
        found[advice["key"]] = [m["finding"] for m in advice["moves"] if m["move"] in wanted]
    afresh = ask("grade", game)
    monkeypatch.setattr(sys.modules["limitx._analysis.review"], "rank_moves", None)
    assert ask("grade", game, found=json.dumps(found))["digest"] == afresh["digest"]

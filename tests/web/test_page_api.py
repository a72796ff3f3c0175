"""The page's requests, without HTTP or a browser."""

import json
import subprocess
import sys
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

import limitx
from limitx_cli.web import api
from positions import finished_game
from screens import first_moves, four_players

# Requests to the first release, each with the keys of its answer.
WORDS = ["", "0", "1", "3", "99", "A1", "C3", "1-2-3", "9-7-8 E1", "1134", "5,9", "pass", "\u0663"]


def ask(route, game, **query):
    return api.Question(route, query, limitx.dumps(game).encode()).answer()


def test_it_needs_no_library_for_http():
    heavy = "{'anyio', 'numpy', 'starlette', 'uvicorn'}"
    code = f"import sys, limitx_cli.web.api; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@given(
    st.sampled_from(["position", "mend", "setup"]),
    st.booleans(),
    st.dictionaries(
        st.sampled_from(["entry", "held", "move", "target", "hand", "lift", "undo"]),
        st.sampled_from(WORDS) | st.text(max_size=5),
    ),
)
def test_any_step_gives_a_possible_position_or_a_refusal(route, dice, query):
    game = limitx.from_dict({"game": "easy", "board": {"A1": "1-2-3"}}).play("5-6-4", "C3")
    game = first_moves(four_players(), 4) if dice else game
    with suppress(limitx.LimitxError):
        answer = ask(route, game, **query)
        position = answer.get("lifted", answer)
        after = limitx.from_dict(json.loads(position["file"]))
        assert after.name == game.name
        assert position["draw"] in (None, *after.draws())


def test_a_mend_that_takes_the_tile_in_hand_empties_the_hand():
    game = limitx.new("easy").play("1-2-3", "A1")
    answer = ask("mend", game, target="1", held="9-7-8", move="A1", hand="9-7-8")
    assert answer["board"] == {"A1": "9-7-8"} and answer["draw"] is None


def test_a_set_up_is_the_same_position_without_its_moves():
    whole = four_players()
    games = [first_moves(whole, count) for count in range(len(whole.history) + 1)]
    for game in [*games, finished_game("limit", 1)]:
        flat = limitx.loads(ask("setup", game)["file"])
        assert not flat.history and flat.to_svg() == game.to_svg()
        assert (flat.score(), flat.mover) == (game.score(), game.mover)


def test_the_page_leaves_other_notes_as_they_are():
    for notes in ("club night", {"where": "club", "practice_seed": 7}):
        answer = ask("position", limitx.new("easy").with_notes(notes))
        assert limitx.loads(answer["file"]).notes == notes
        assert answer["seed"] == ("7" if isinstance(notes, dict) else None)

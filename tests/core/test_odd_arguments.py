"""No argument may crash the process. A crash here ends the whole run, and sanitizers watch too."""

import inspect
import os
from contextlib import suppress
from importlib.util import find_spec

import numpy as np
import pytest

import limitx
from positions import finished_game, self_play

ODD = [
    None,
    True,
    -1,
    0,
    2**31,
    2**64,
    -(2**70),
    0.5,
    float("nan"),
    float("inf"),
    "",
    "\0",
    "\ud800",
]
ODD += [b"", bytes(44), [], [None], [2**64] * 4, {}, {"": ()}, np.zeros(3), np.int8(-1), object()]


def calls(name):
    """Each function with arguments that work, and that keep it short."""
    game, draw = self_play(name, 1)[-3]
    move, quick = game.moves(draw)[0], {"depth": 1, "threads": 1}
    yield limitx.new, {"game": name}
    yield limitx.from_dict, {"data": game.to_dict()}
    yield limitx.loads, {"text": limitx.dumps(game)}
    yield limitx.hint, {"game": game, "draw": draw, **quick}
    yield limitx.evaluate, {"game": game, **quick}
    yield limitx.simulate, {"game": game, "games": 1, **quick}
    yield limitx.rollouts, {"hint": limitx.hint(game, draw, **quick), "games": 1, **quick}
    yield game.play, {"draw": draw, "move": move}
    yield game.explain, {"draw": draw, "move": move}
    yield game.moves, {"draw": draw}
    yield game.random_draw, {}
    yield game.to_svg, {}
    if name == "easy" and find_spec("ortools"):
        yield limitx.best, {"game": finished_game(name, 1), "time": 0, "threads": 1}


@pytest.mark.filterwarnings("ignore:.*(file descriptor|path should be)")
@pytest.mark.parametrize("name", limitx.GAMES)
def test_odd_arguments_give_results_or_exceptions(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game, draw = self_play(name, 1)[-3]
    before = limitx.hint(game, draw).moves
    for function, usual in calls(name):
        function(**usual)
        # A text for the scheduler would be dialled as an address.
        for parameter in inspect.signature(function).parameters.keys() - {"scheduler"}:
            for odd in ODD:
                if not (odd is None and parameter in usual.keys() & {"depth", "games", "time"}):
                    with suppress(Exception):
                        function(**usual | {parameter: odd})
    assert limitx.hint(game, draw).moves == before
    assert all(map(os.fstat, range(3))), "a number was taken for a file, and closed"


@pytest.mark.parametrize("name", limitx.GAMES)
@pytest.mark.parametrize("position", [None, b"", bytes(19), bytes(44), b"\xfe" * 44, (None, ())])
def test_a_forged_game_is_refused(name, position):
    game, draw = self_play(name, 1)[0]
    forged = type(game)(game._rules, position, position, ())
    for call in (forged.score, lambda: limitx.hint(forged, draw), lambda: limitx.evaluate(forged)):
        with pytest.raises((TypeError, ValueError, AttributeError)):
            call()

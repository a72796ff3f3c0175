"""The C files of this folder, built with the core's sources and with its assertions on."""

import ctypes
import math
import os
import platform
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

from limitx._model.registry import rules_of

HERE = Path(__file__).parent
CSRC = HERE.parents[1] / "csrc"
FOLDERS = ["common/platform", "tiles/rules", "tiles/cache", "tiles/exact", "tiles/best"]


@cache
def library(optimisation="-O1"):
    if sys.platform == "win32":
        pytest.skip("Windows has no compiler for the tests' own C")
    sources = [*HERE.glob("*.c"), *(c for folder in FOLDERS for c in (CSRC / folder).glob("*.c"))]
    flags = ["-std=c11", optimisation, "-shared", "-fPIC", "-pthread", f"-I{CSRC}"]
    flags += ["-fno-semantic-interposition", *["-mpopcnt"] * (platform.machine() == "x86_64")]
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "core_parts.so")
        compiler = os.environ.get("CC", "cc")
        subprocess.run([compiler, *flags, *sources, "-o", built, "-lm"], check=True)
        loaded = ctypes.CDLL(str(built))
    for function in (loaded.parts_prepare, loaded.plain_prepare, loaded.plain_move_values):
        function.restype = ctypes.c_bool
    return loaded


def _legal(game, draw):
    moves = game.moves(draw)
    return {name: cell for cell, name in enumerate(game._notation.cell_names) if name in moves}


def plain_solver(name, cache_mb=16, optimisation="-O1", rules=None):
    """A function from a game and a draw to each move's true value. It replaces the last one."""
    core = library(optimisation)
    assert core.plain_prepare(
        rules_of(name).with_changes(rules).book, ctypes.c_size_t(cache_mb << 20)
    )

    def move_values(game, draw):
        found = (ctypes.c_double * len(game.cells))()
        assert core.plain_move_values(game._position, game._notation.tile(draw), found)
        return {move: found[cell] for move, cell in _legal(game, draw).items()}

    return move_values


def part_values(part, game, draw, avx2=False):
    """What one part of the solver makes of each move to which it applies."""
    assert library().parts_prepare(game._rules.book, avx2)
    function, tile = library()[f"part_{part}"], game._notation.tile(draw)
    function.restype = ctypes.c_double
    found = {
        move: function(game._position, tile, cell) for move, cell in _legal(game, draw).items()
    }
    return {move: value for move, value in found.items() if not math.isnan(value)}


def solve_with_tables(game, table_mb):
    """The exact value before the draw, and how often the tables were full."""
    assert library().parts_prepare(game._rules.book, False)
    function, restarts = library().solve_with_tables, ctypes.c_size_t()
    function.restype = ctypes.c_double
    value = function(game._position, ctypes.c_size_t(table_mb << 20), ctypes.byref(restarts))
    return value, restarts.value


def planned_score(game):
    return library().planned_score(game._rules.book, game._position)

"""The programs load only the family in play, and serve one that they do not know."""

import json
import subprocess
import sys

import pytest

import limitx
from limitx_cli.families import registry

HINT = """
from limitx_cli import main
try:
    main.limit_hint()
except SystemExit as stop:
    assert stop.code == 0
"""
PAGE = """
import limitx
from limitx_cli.web import api
for name, players in ("limit", None), ("easy", 2), ("levelx", 2):
    game = limitx.new(name, players=players)
    query = {"draw": game.random_draw(1)}
    for route in "position", "advice", "review":
        api.Request(route, query, limitx.dumps(game).encode()).answer()
"""


def parts_loaded_by(script, *arguments):
    """Every word in the dotted names of our own modules, and the other packages' names."""
    script += "import json, sys; print(json.dumps(list(sys.modules)))"
    printed = subprocess.check_output([sys.executable, "-c", script, *map(str, arguments)])
    names = [name.split(".") for name in json.loads(printed.splitlines()[-1])]
    # The library's registration of a family, and its rules, are always loaded.
    names = [
        n
        for n in names
        if n[1:2] != ["_families"] or n[3:] not in ([], ["family"], ["rules"], ["box"])
    ]
    return {part for name in names for part in (name if "limitx" in name[0] else name[:1])}


@pytest.mark.parametrize(("name", "other"), [("limit", "levelx"), ("levelx", "tiles")])
def test_a_hint_loads_only_its_own_family(tmp_path, name, other):
    game = limitx.new(name)
    limitx.save(game, tmp_path / "game.json")
    loaded = parts_loaded_by(HINT, tmp_path / "game.json", game.random_draw(1), "--depth=1")
    assert game.family in loaded
    assert not loaded & {other, "table", "web", "page", "numpy"}


def test_the_page_loads_nothing_for_a_terminal():
    loaded = parts_loaded_by(PAGE)
    assert {"tiles", "table", "levelx"} <= loaded
    assert not loaded & {"terminal", "console", "view", "click", "wcwidth", "tqdm", "numpy"}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("hint 1134 --depth 1", "Moves so far: 1. Blue to move."),
        ("hint 1134 --depth 1 --why", "Why, from"),
        ("move 1134 --depth 1", "Played 1,1,3,4"),
        ("undo", "Took back 1,2,3,4: pass"),
        ("amend", "pass  Red"),
        ("score", "Blue  0"),
        ("review --depth 1", "luck"),
        ("simulate --depth 1 --games 2", "2 games of levelx"),
    ],
)
def test_a_family_that_is_not_registered_gets_plain_text(
    cli, tmp_path, monkeypatch, line, expected
):
    monkeypatch.delitem(registry._FAMILIES, "levelx")
    game = limitx.new("levelx", players=["Red", "Blue"]).play("1234", "pass")
    limitx.save(game, tmp_path / "game.json")
    command, *words = line.split()
    status, out, _ = cli(command, tmp_path / "game.json", *words)
    assert status == 0 and expected in out

"""Files as the first release wrote them. Every later one must open them: never remake these."""

import json

import pytest

import limitx
from positions import DATA, rows


def test_a_tile_game_of_format_1_opens():
    game = limitx.load(DATA / "format-1.json")
    assert {cell: tile.name for cell, tile in game.board.items()} == {
        "A1": "12-11-10",
        "D4": "1-2-3",
        "E3": "9-6-5",
        "S4": "12-7-8",
    }
    assert game.history == (("12-11-10", "A1"), ("9-6-5", "E3"))
    assert game.to_dict() == json.loads((DATA / "format-1.json").read_bytes())


def test_a_game_of_level_x_of_format_1_opens():
    game = limitx.load(DATA / "format-1-levelx.json")
    assert [(player.name, player.total) for player in game.players] == [
        ("Red", 69),
        ("Bl\xe5", 9),
        ("Player 3", 0),
    ]
    assert (game.mover, game.history) == (2, (("1,1,3,4", "5,9"),))
    assert game.to_dict() == json.loads((DATA / "format-1-levelx.json").read_bytes())


@pytest.mark.parametrize("row", rows("layout-1-values.jsonl"))
def test_networks_of_layout_1_keep_their_values(row):
    game = limitx.from_dict({key: row[key] for key in row.keys() - {"draw", "values"}})
    hint = limitx.hint(game, row["draw"], depth=1, network=DATA / f"layout-1-{game.name}.lxn")
    values = {entry.move: entry.value for entry in hint.moves}
    # They were taken with 16-bit products, which the tile games have given up for 8.
    tolerance = {"rel": 0.01} if game.family == "tiles" else {"abs": 1e-3}
    assert values == pytest.approx(row["values"], **tolerance)

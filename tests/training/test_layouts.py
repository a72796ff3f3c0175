"""Networks of an earlier layout or of other rules, and the features of the newest layout."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitx
from limitx._games.tiles import _core
from limitx._search.networks import Network, read_network, write_network
from limitx._search.options import SearchOptions
from limitx._training.phases import PhasedWeights
from limitx._training.widening import widen
from positions import DATA, TILE_GAMES, boards, self_play


@pytest.mark.parametrize("name", TILE_GAMES)
def test_refining_starts_from_the_very_values_of_an_earlier_layout(name, tmp_path):
    old = read_network(DATA / f"layout-1-{name}.lxn")
    sizes = old.shape["width"], old.shape["rounds"]
    phased = PhasedWeights(_core.weight_blocks(2, *sizes))
    phased.adopt(np.frombuffer(old.weights, np.float32), _core.weight_blocks(1, *sizes))
    write_network(old._replace(layout=2, weights=phased.weights().tobytes()), tmp_path / "new")
    for game, draw in self_play(name, 1):
        before, after = (
            limitx.hint(game, draw, time=0, network=path).moves
            for path in (DATA / f"layout-1-{name}.lxn", tmp_path / "new")
        )
        assert after == before


@pytest.mark.parametrize(
    ("name", "layout", "total"),
    [("limit", 2, 6575.679), ("limit", 3, 6721.227), ("easy", 2, 1606.462), ("easy", 3, 1633.575)],
)
def test_a_layout_keeps_its_meaning(name, layout, total, tmp_path):
    weights = (np.arange(_core.weight_blocks(layout, 32, 2).total) ** 2 % 1009 - 504) / 4096
    shape, path = {"width": 32, "rounds": 2}, tmp_path / "fixed"
    write_network(Network(name, layout, shape, "", 0, weights.astype("<f4").tobytes()), path)
    game, values = limitx.new(name), []
    for turn, cell in enumerate(game.cells[:-4]):
        draw = list(game.draws())[7 * turn % len(game.draws())]
        values.append(limitx.hint(game, draw, time=0, network=path).value)
        game = game.play(draw, cell.name)
    assert sum(values) == pytest.approx(total, abs=1e-3)


@pytest.mark.parametrize(("layout", "width"), [(1, 16), (2, 16), (3, 16), (3, 32)])
@pytest.mark.parametrize("name", TILE_GAMES)
def test_a_widened_network_starts_from_the_very_same_values(name, layout, width, tmp_path):
    narrow, wide = (_core.weight_blocks(layout, each, 2) for each in (width, 64))
    weights = np.random.default_rng(0).normal(0, 0.1, narrow.total).astype(np.float32)
    for each, kept in (width, weights), (64, widen(weights, narrow, wide, 0)):
        network = Network(name, layout, {"width": each, "rounds": 2}, "", 0, kept.tobytes())
        write_network(network, tmp_path / str(each))
    for game, draw in self_play(name, 1):
        before, after = (
            limitx.hint(game, draw, depth=1, network=tmp_path / str(n)) for n in (width, 64)
        )
        assert after.moves == before.moves


def test_refining_can_widen_and_then_uses_the_new_numbers(tmp_path):
    start = DATA / "layout-1-easy.lxn"
    limitx.train("easy", tmp_path / "wide", games=100, width=32, refine=start)
    wide = read_network(tmp_path / "wide")
    assert wide.shape == read_network(start).shape | {"width": 32}
    assert wide.layout == 2 and "--width 32 --refine" in wide.command
    blocks = _core.weight_blocks(wide.layout, 32, wide.shape["rounds"])
    head = np.frombuffer(wide.weights, np.float32)[blocks.value_head : blocks.move_head]
    assert head.reshape(-1, 32)[:, 16:].any(axis=0).all()
    with pytest.raises(limitx.OptionError, match="has width 32, not 16"):
        limitx.train("easy", tmp_path / "narrow", width=16, refine=tmp_path / "wide")


def test_the_phases_keep_their_differences_when_they_are_adopted():
    blocks = _core.weight_blocks(2, 16, 1)
    weights = np.random.default_rng(0).normal(size=blocks.total).astype(np.float32)
    phased = PhasedWeights(blocks)
    phased.adopt(weights, blocks)
    assert phased.weights() == pytest.approx(weights, abs=1e-5)


@pytest.mark.parametrize("name", TILE_GAMES)
@given(data=st.data())
def test_the_newest_features_are_the_same_after_half_a_turn(name, data):
    game = data.draw(boards(name, st.integers(4, 18)))
    weights = np.random.default_rng(0).normal(0, 0.1, _core.weight_blocks(2, 16, 1).total)
    engine = _core.Engine(_core.Rules(name), 2, 16, 1, weights.astype("f4").tobytes(), "portable")
    board, main = game._position, sum(not cell.scrapyard for cell in game.cells)
    turned = board[:main][::-1] + board[main:][::-1]
    tile, at_once = game._notation.tile(game.random_draw(0)), SearchOptions(seconds=0)
    values = [[move[1] for move in engine.rank(b, tile, at_once)[0]] for b in (board, turned)]
    assert values[0] == pytest.approx(values[1], abs=1e-3)


def test_a_network_of_other_rules_plays_with_a_warning(tmp_path):
    old = read_network(DATA / "layout-1-easy.lxn")
    assert old.rules == 1
    write_network(old._replace(rules=0), tmp_path / "other")
    with pytest.warns(limitx.FileWarning, match="version 0 of the rules"):
        found = limitx.evaluate(limitx.new("easy"), depth=1, network=tmp_path / "other")
    expected = limitx.evaluate(limitx.new("easy"), depth=1, network=DATA / "layout-1-easy.lxn")
    assert found.value == expected.value

"""Networks of an earlier layout or of other rules, and the features of the newest layout."""

import hashlib
import json
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitx
from limitx._families.tiles import _core
from limitx._families.tiles.search.engine import TileEngine
from limitx._families.tiles.training.phases import PhasedWeights
from limitx._families.tiles.training.trainer import TileTrainer
from limitx._families.tiles.training.widening import widen
from limitx._model.options import SearchOptions
from limitx._model.registry import rules_of
from limitx._search.networks import (
    network_bytes,
    parse_network,
    read_network,
    shipped_network,
    write_network,
)
from network_files import patterned, write_format_1
from positions import DATA, TILE_GAMES, boards, self_play


def newest_weights(shape):
    """Those that layouts 2 and 3 lack."""
    blocks = _core.weight_blocks(shape["width"], shape["rounds"])
    features = (_core.FACT_COUNT + _core.ODDS_COUNT) * blocks.width
    return np.r_[features : blocks.matrices, blocks.bag_head : blocks.total]


@pytest.mark.parametrize("name", TILE_GAMES)
def test_refining_starts_from_the_very_values_of_an_earlier_layout(name, tmp_path):
    old = TileEngine.with_network(rules_of(name), DATA / f"layout-1-{name}.lxn")[1]
    phased = PhasedWeights(_core.weight_blocks(old.shape["width"], old.shape["rounds"]))
    phased.adopt(np.frombuffer(old.weights, np.float32))
    write_network(old._replace(weights=phased.weights().tobytes()), tmp_path / "new")
    for game, draw in self_play(name, 1):
        before, after = (
            limitx.hint(game, draw, time=0, network=path).moves
            for path in (DATA / f"layout-1-{name}.lxn", tmp_path / "new")
        )
        assert after == before


@pytest.mark.parametrize("name", TILE_GAMES)
def test_a_shipped_network_is_the_same_in_format_1(name, tmp_path):
    shipped = read_network(shipped_network(name))
    weights = np.frombuffer(shipped.weights, "f4").copy()
    weights[newest_weights(shipped.shape)] = 0
    old = np.delete(weights, newest_weights(shipped.shape))
    write_format_1(tmp_path / "old", name, 3, shipped.shape, old.tobytes())
    search = TileEngine.with_network(rules_of(name), tmp_path / "old")[1].search
    write_network(
        shipped._replace(weights=weights.tobytes(), bits=32, search=search), tmp_path / "new"
    )
    turn = self_play(name, 1)[-12]
    before, after = (limitx.hint(*turn, network=tmp_path / each) for each in ("old", "new"))
    assert after.moves == before.moves


@pytest.mark.parametrize("name", limitx.GAMES)
@pytest.mark.parametrize("change", [lambda weights: weights[:-4], lambda weights: weights * 2])
def test_layout_1_with_the_wrong_number_of_weights_is_refused(name, change, tmp_path):
    old = read_network(DATA / f"layout-1-{name}.lxn")
    write_format_1(tmp_path / "old", name, 1, old.shape, change(old.weights))
    with pytest.raises(limitx.FileError, match="do not fit"):
        limitx.evaluate(limitx.new(name), depth=1, network=tmp_path / "old")


def test_the_search_takes_its_constants_from_the_file(tmp_path):
    shipped, turn = read_network(shipped_network("easy")), self_play("easy", 1)[4]
    for name, change in ("hasty", {"below_root_cells": 1}), ("wrong", {"depth_one_cells": 0}):
        write_network(shipped._replace(search=shipped.search | change), tmp_path / name)
    hasty, usual = (limitx.hint(*turn, threads=1, network=n) for n in (tmp_path / "hasty", None))
    assert hasty.nodes < usual.nodes
    with pytest.raises(limitx.FileError, match="depth_one_cells must be"):
        limitx.hint(*turn, network=tmp_path / "wrong")


def total_of_a_game(game, network):
    values = []
    for turn, cell in enumerate(game.cells[:-4]):
        draw = list(game.draws())[7 * turn % len(game.draws())]
        values.append(limitx.hint(game, draw, time=0, network=network).value)
        game = game.play(draw, cell.name)
    return sum(values)


@pytest.mark.parametrize(
    ("name", "layout", "total"),
    [("limit", 2, 6575.679), ("limit", 3, 6721.227), ("easy", 2, 1606.462), ("easy", 3, 1633.575)],
)
def test_a_layout_keeps_its_meaning(name, layout, total, tmp_path):
    """The totals were taken with 16-bit products."""
    shape = {"width": 32, "rounds": 2}
    weights = np.delete(patterned(_core.weight_blocks(32, 2).total), newest_weights(shape))
    write_format_1(tmp_path / "old", name, layout, shape, patterned(len(weights)).tobytes())
    assert total_of_a_game(limitx.new(name), tmp_path / "old") == pytest.approx(total, rel=1e-3)


@pytest.mark.parametrize(
    ("rules", "total"), [({}, 6944.035), ({"rays": "sun-and-moon", "scrapyard": "sum"}, 6967.796)]
)
def test_so_does_the_newest(rules, total, tmp_path):
    design = TileTrainer.design(rules_of("limit"), {"width": 32, "rounds": 2})
    weights = patterned(_core.weight_blocks(32, 2).total).tobytes()
    write_network(design._replace(weights=weights), tmp_path / "new")
    found = total_of_a_game(limitx.new(rules=rules), tmp_path / "new")
    assert found == pytest.approx(total, abs=1e-3)


@pytest.mark.parametrize(("bits", "steps"), [(8, 127), (16, 32767)])
@given(weights=st.lists(st.floats(-8, 8, width=32), min_size=1, max_size=100))
def test_packed_weights_are_within_half_a_step(bits, steps, weights):
    network = TileTrainer.design(rules_of("easy"), {})._replace(bits=bits)
    packed = network_bytes(network._replace(weights=np.array(weights, "<f4").tobytes()))
    found = np.frombuffer(parse_network(packed).weights, "<f4").tolist()
    assert found == pytest.approx(weights, abs=0.51 * max(map(abs, weights)) / steps + 1e-30)


@pytest.mark.parametrize("change", [{"count": 1000}, {"count": -1}, {"count": "x"}, {"bits": 4}])
def test_a_header_that_misstates_its_weights_is_refused(change):
    network = TileTrainer.design(rules_of("easy"), {})._replace(bits=8, weights=bytes(4 * 64))
    fields = network._asdict()
    del fields["weights"]
    text = json.dumps(fields | {"count": 64} | change).encode()
    body = b"\x89LIMITX\n" + struct.pack("<II", 2, len(text)) + text + bytes(2 * 36)
    with pytest.raises(limitx.FileError, match="header cannot be read"):
        parse_network(body + hashlib.sha256(body).digest())


def test_refining_works_from_eight_bits(tmp_path):
    limitx.train("easy", tmp_path / "mine", games=50, refine="fast", bits=8)
    assert read_network(tmp_path / "mine").bits == 8
    mine, fast = (
        limitx.evaluate(limitx.new("easy"), depth=1, network=each).value
        for each in (tmp_path / "mine", "fast")
    )
    assert mine != fast and mine == pytest.approx(fast, rel=0.01)


@pytest.mark.parametrize(("activation", "width"), [("rectifier", 16), ("gate", 16), ("gate", 32)])
@pytest.mark.parametrize("name", TILE_GAMES)
def test_a_widened_network_starts_from_the_same_values(name, activation, width, tmp_path):
    """But for rounding: the new numbers of a state change the step of its 8 bits."""
    narrow, wide = (_core.weight_blocks(each, 2) for each in (width, 64))
    weights = np.random.default_rng(0).normal(0, 0.1, narrow.total).astype(np.float32)
    for each, kept in (width, weights), (64, widen(weights, narrow, wide, 0)):
        design = TileTrainer.design(rules_of(name), {"width": each, "rounds": 2})
        network = design._replace(activation=activation, weights=kept.tobytes())
        write_network(network, tmp_path / str(each))
    for game, draw in self_play(name, 1):
        before, after = (
            {
                m.move: m.value
                for m in limitx.hint(game, draw, time=0, network=tmp_path / str(n)).moves
            }
            for n in (width, 64)
        )
        assert after == pytest.approx(before, rel=0.01, abs=0.3)


def test_refining_can_widen_and_then_uses_the_new_numbers(tmp_path):
    start = DATA / "layout-1-easy.lxn"
    limitx.train("easy", tmp_path / "wide", games=100, width=32, refine=start)
    wide = read_network(tmp_path / "wide")
    assert wide.shape == read_network(start).shape | {"width": 32}
    assert (wide.layout, wide.activation) == (4, "rectifier")
    assert "--width 32 --refine" in wide.command
    blocks = _core.weight_blocks(32, wide.shape["rounds"])
    head = np.frombuffer(wide.weights, np.float32)[blocks.value_head : blocks.move_head]
    assert head.reshape(-1, 32)[:, 16:].any(axis=0).all()
    with pytest.raises(limitx.OptionError, match="has width 32, not 16"):
        limitx.train("easy", tmp_path / "narrow", width=16, refine=tmp_path / "wide")


def test_refining_gives_an_older_network_a_bag_head_that_takes_after_its_move_head(tmp_path):
    limitx.train("easy", tmp_path / "mine", games=100, refine=DATA / "layout-1-easy.lxn")
    mine = read_network(tmp_path / "mine")
    blocks = _core.weight_blocks(mine.shape["width"], mine.shape["rounds"])
    move_head, bag_head = np.frombuffer(mine.weights, np.float32)[blocks.move_head :].reshape(2, -1)
    assert np.corrcoef(move_head, bag_head)[0, 1] > 0.9


def test_the_phases_keep_their_differences_when_they_are_adopted():
    blocks = _core.weight_blocks(16, 1)
    weights = np.random.default_rng(0).normal(size=blocks.total).astype(np.float32)
    phased = PhasedWeights(blocks)
    phased.adopt(weights)
    assert phased.weights() == pytest.approx(weights, abs=1e-5)


@pytest.mark.parametrize("name", TILE_GAMES)
@given(data=st.data())
def test_the_newest_features_are_the_same_after_half_a_turn(name, data):
    game = data.draw(boards(name, st.integers(4, 18)))
    weights = np.random.default_rng(0).normal(0, 0.1, _core.weight_blocks(16, 1).total)
    design = TileTrainer.design(game._rules, {"width": 16, "rounds": 1})
    network = design._replace(activation="rectifier", weights=weights.astype("f4").tobytes())
    engine = TileEngine(game._rules, network)._core
    board, main = game._position, sum(not cell.scrapyard for cell in game.cells)
    turned = board[:main][::-1] + board[main:][::-1]
    tile, at_once = game._notation.tile(game.random_draw(0)), SearchOptions(seconds=0)
    values = [[move[1] for move in engine.rank(b, tile, at_once)[0]] for b in (board, turned)]
    assert values[0] == pytest.approx(values[1], abs=1e-3)


def test_a_network_of_other_rules_plays_with_a_warning():
    game, old = limitx.new(rules={"scrapyard": "sum"}), DATA / "layout-1-limit.lxn"
    with pytest.warns(limitx.FileWarning, match="has not learnt these rules"):
        found = limitx.evaluate(game, depth=1, network=old)
    usual = limitx.evaluate(limitx.new(), depth=1, network=old)
    assert found.value == pytest.approx(usual.value, rel=0.05)

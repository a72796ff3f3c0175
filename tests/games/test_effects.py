"""`Game.effects`: each fact is checked against the positions before and after the move."""

import json
import random
import re
from functools import cache
from pathlib import Path

import pytest

import limitx
from limitx._families.levelx import phrases as levelx_phrases
from limitx._families.tiles import phrases as tile_phrases
from positions import TILE_GAMES, planned_board, self_play

MANUAL = Path(__file__).parents[2] / "docs" / "library.md"


def tile_turns(name):
    for seed in range(10):
        rng, game = random.Random(seed), limitx.new(name)
        board = planned_board(name, rng)
        if seed % 5 == 0:  # a careless game, which loses the ScrapYard
            board = dict(zip(rng.sample(sorted(board), len(board)), board.values(), strict=True))
        for cell in rng.sample(sorted(board), len(board)):
            yield game, board[cell], cell
            game = game.play(board[cell], cell)


def levelx_turns():
    for seed in range(9):
        game = limitx.new("levelx", players=["Red", "Grün", "Blue", "Gold"][: 2 + seed % 3])
        while not game.finished:
            draw = game.random_draw(seed)
            yield from ((game, draw, move) for move in game.moves(draw)[::3])
            game = game.play(draw, limitx.hint(game, draw, depth=1).best)


@cache
def turns(name):
    """The game, the draw, the move, the next game and the effects."""
    found = levelx_turns() if name == "levelx" else tile_turns(name)
    return [(game, *turn, game.play(*turn), game.effects(*turn)) for game, *turn in found]


def facts(effects, kind):
    return [effect.facts for effect in effects if effect.kind == kind]


def lines(effects, kind):
    return [line for each in facts(effects, kind) for line in each["lines"]]


def points(found):
    return sum(each["points"] for each in found)


@pytest.mark.parametrize("name", TILE_GAMES)
def test_the_points_of_a_placement_are_those_that_it_adds(name):
    for game, _, _, after, effects in turns(name):
        old, new = game.score(), after.score()
        scoring = [line for line in lines(effects, "completes") if not line["scrapyard"]]
        assert points(scoring) == new.lines - old.lines
        assert points(facts(effects, "earns_bonus")) == new.bonus - old.bonus
        assert points(facts(effects, "completes_ray")) == new.ray - old.ray


@pytest.mark.parametrize("name", TILE_GAMES)
def test_lines_are_as_the_board_shows_them(name):
    for game, _, cell, after, effects in turns(name):
        states = {line.cells: line.state for line in after.score().all_lines}
        for kind in ("completes", "extends", "starts", "gives_up"):
            board = (game if kind == "gives_up" else after).board
            for line in lines(effects, kind):
                direction = ("vertical", "rising", "falling").index(line["direction"])
                shown = [board[c].numbers[direction] for c in line["cells"] if c in board]
                assert shown == [line["number"]] * line["filled"]
                assert line["points"] == sum(shown) * (kind == "completes")
                assert line["elsewhere"] == (cell not in line["cells"])
                assert line["scrapyard"] == line["cells"][0].startswith("S")
                if kind == "gives_up":
                    assert states[tuple(line["cells"])] == "dead"
                else:
                    full = len(shown) == len(line["cells"])
                    assert kind == ("completes" if full else "extends" if shown[1:] else "starts")


@pytest.mark.parametrize("name", TILE_GAMES)
def test_every_begun_line_that_dies_is_given_up(name):
    for game, _, _, after, effects in turns(name):
        pairs = zip(game.score().all_lines, after.score().all_lines, strict=True)
        died = {old.cells for old, new in pairs if (old.state, new.state) == ("alive", "dead")}
        named = {tuple(line["cells"]) for line in lines(effects, "gives_up")}
        assert all(cells[0].startswith("S") for cells in died - named)  # once it is settled


def test_rays_and_bonus_tiles_are_as_the_board_shows_them():
    for game, draw, cell, after, effects in turns("limit"):
        tile = game.tile(draw)
        through = [line for line in after.score().all_lines if cell in line.cells]
        for kind, board in (("extends_ray", after.board), ("breaks_ray", game.board)):
            runs = [
                ([board[c].symbol for c in line.cells if c in board], len(line.cells))
                for line in through
            ]
            for ray in facts(effects, kind):
                assert ([ray["symbol"]] * ray["filled"], ray["of"]) in runs
                assert (ray["symbol"] == tile.symbol) == (kind == "extends_ray")
        for prospects in facts(effects, "bonus_tile"):
            assert tile.bonus
            assert prospects == {"alive": sum(line.state != "dead" for line in through), "of": 3}


def test_the_scrapyard_is_as_the_score_has_it():
    for game, _, cell, after, effects in turns("limit"):
        old, new = game.score().scrapyard_standing, after.score().scrapyard_standing
        expected = {}
        if new.state != old.state:
            expected[f"scrapyard_{new.state}"] = {"penalty": 60}
        elif cell.startswith("S") and new.state == "open":
            expected["scrapyard_open"] = {"points": new.points, "target": 60}
        elif cell.startswith("S"):
            expected["discards"] = {"state": old.state}
        assert {e.kind: e.facts for e in effects if "ScrapYard" in e.text} == expected


def test_a_move_of_level_x_is_rebuilt_from_its_effects():
    for game, _, _, after, effects in turns("levelx"):
        mover = game.mover
        pieces = {row.number: list(row.pieces) for row in game.rows}
        stacks = {row.number: row.stack for row in game.rows}
        fields = {row.number: row.fields for row in game.rows}
        for step in facts(effects, "steps"):
            pieces[step["row"]][mover] = step["field"]
        for taken in facts(effects, "takes_chips"):
            row = taken["row"]
            assert taken["arrives"] == (pieces[row][mover] != fields[row])
            pieces[row][mover] = fields[row]
            stacks[row] -= taken["chips"]
        for sent in facts(effects, "sends_home"):
            assert sent["name"] == game.players[sent["seat"]].name
            pieces[sent["row"]][sent["seat"]] = 0
        for closed in facts(effects, "closes_row"):
            pieces[closed["row"]] = [0] * game.seats
        assert pieces == {row.number: list(row.pieces) for row in after.rows}
        assert stacks == {row.number: row.stack for row in after.rows}
        gain = points(facts(effects, "takes_chips") + facts(effects, "completes_set"))
        assert gain == after.players[mover].total - game.players[mover].total


def test_the_dice_and_the_end_of_level_x_are_as_the_game_has_them():
    for game, draw, move, after, effects in turns("levelx"):
        (used,) = facts(effects, "uses_dice")
        assert (",".join(map(str, sorted(map(sum, used["groups"])))) or "pass") == move
        turned = [face for each in facts(effects, "turns_ones") for face in each["faces"]]
        assert turned == list(game.grouping(draw, move).ones_to)
        began = after.last_round and not game.last_round
        assert facts(effects, "starts_last_round") == [{}] * began
        totals = after.score().totals
        seats = [seat for seat, total in enumerate(totals) if total == max(totals)]
        winners = {"seats": seats, "names": [game.players[seat].name for seat in seats]}
        assert facts(effects, "ends_game") == [winners] * after.finished


@pytest.mark.parametrize("name", limitx.GAMES)
def test_facts_are_json_and_phrases_are_ascii_but_for_names(name):
    for game, draw, move, _, effects in turns(name)[::5]:
        assert game.explain(draw, move) == [effect.text for effect in effects]
        for effect in effects:
            assert json.loads(json.dumps(effect.facts)) == effect.facts
            assert effect.text.replace("Grün", "").isascii()


def test_the_manual_lists_every_kind_with_its_facts():
    section = MANUAL.read_text().partition("### Effects")[2].partition("\n## ")[0]
    listed = {
        kind: set(re.findall(r"`(\w+)`", names))
        for kinds, names in re.findall(r"^\| (`.*?) \|(.*?)\|", section, re.MULTILINE)
        for kind in re.findall(r"`(\w+)`", kinds)
    }
    met = {
        e.kind: set(e.facts) for name in limitx.GAMES for *_, found in turns(name) for e in found
    }
    assert listed == met
    assert met.keys() == {*tile_phrases._PHRASES, *levelx_phrases._PHRASES}


@pytest.mark.parametrize("name", limitx.GAMES)
def test_an_illegal_move_has_no_effects(name):
    game, draw = self_play(name, 1)[1]
    draw, move = ("2,2,2,2", "10") if name == "levelx" else (draw, game.history[0].move)
    with pytest.raises(limitx.RuleError):
        game.effects(draw, move)

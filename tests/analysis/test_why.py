import json
import re
import signal
import subprocess
import sys
import threading
from collections import Counter
from itertools import permutations
from statistics import fmean, stdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitx
import reference_tiles as reference
from limitx._analysis.why.tally import Tally
from positions import TILE_GAMES, boards, self_play


def hint_at(name, turns_left, **options):
    return limitx.hint(*self_play(name, 1)[-turns_left], **options)


def all_endings(name, board):
    """The full board for each tile left, or the board itself if it has no empty cell."""
    empty = [cell for cell in reference.CELLS[name] if cell not in board]
    bag = [tile for tile in reference.TILES[name] if tile not in board.values()]
    return [board | dict(zip(empty, deal, strict=True)) for deal in permutations(bag, len(empty))]


@pytest.mark.parametrize("name", TILE_GAMES)
@given(data=st.data())
def test_before_the_last_tile_every_figure_is_that_of_the_plain_rules(name, data):
    game = data.draw(boards(name, st.integers(1, 2)))
    draw = data.draw(st.sampled_from(list(game.draws())))
    for move, facts in limitx.why(limitx.hint(game, draw)).moves.items():
        after = game.play(draw, move)
        endings = all_endings(name, reference.board_of(after))
        scores = [reference.score(name, board) for board in endings]
        assert facts["games"] == len(endings)
        assert facts["parts"] == pytest.approx(
            {part: fmean(score[part] for score in scores) for part in facts["parts"]}
        )
        totals = sorted(score["total"] for score in scores)
        assert facts["scores"] == {
            str(p): totals[(p * len(totals) - 1) // 100] for p in (10, 50, 90)
        }
        alive = [line for line in after.score().all_lines if line.state == "alive"]
        assert [line["cells"] for line in facts["lines"]] == [list(line.cells) for line in alive]
        for line in facts["lines"]:
            done = (all(line["number"] in board[c] for c in line["cells"]) for board in endings)
            assert line["chance"] == pytest.approx(fmean(done))
            assert line["points"] == line["number"] * len(line["cells"])
        assert facts["effects"] == game.explain(draw, move)
        if name == "easy":
            assert (facts["ray"], facts["scrapyard"], facts["bonus_tiles"]) == (None, None, [])
            continue
        assert facts["scrapyard"]["chance"] == pytest.approx(
            fmean(not s["scrapyard"] for s in scores)
        )
        assert facts["ray"]["chance"] == pytest.approx(fmean(s["ray"] > 0 for s in scores))
        for length, chance in facts["ray"]["lengths"].items():
            assert chance == pytest.approx(fmean(s["ray"] == 10 * int(length) for s in scores))
        for tile in facts["bonus_tiles"]:
            only = {game.tile(tile["tile"]).numbers}
            earned = [
                sum(reference.earnings(board, complete, only, tile["points"]))
                for board in endings
                for complete in [reference.complete_lines(board, reference.NEXUS_LINES)]
            ]
            assert tile["expected"] == pytest.approx(fmean(earned))
            assert tile["chance"] == pytest.approx(fmean(map(bool, earned)))
            assert tile["full_chance"] == pytest.approx(earned.count(tile["points"]) / len(earned))
        assert sum(t["expected"] for t in facts["bonus_tiles"]) == pytest.approx(
            facts["parts"]["bonus"]
        )


@pytest.mark.parametrize(("name", "turns_left"), [("limit", 3), ("easy", 4)])
def test_the_parts_add_up_to_an_exact_value(name, turns_left):
    """Here every deal is played, so no weighting forces them to."""
    hint = hint_at(name, turns_left, exact=True)
    explained = limitx.why(hint, top=2).moves
    for entry in hint.moves[:2]:
        total = sum(explained[entry.move]["parts"].values())
        assert total == pytest.approx(entry.value, abs=1e-6)


@pytest.mark.parametrize(("name", "turns_left"), [("limit", 16), ("limit", 6), ("easy", 12)])
def test_chances_come_true_on_other_deals(name, turns_left, tmp_path):
    hint = hint_at(name, turns_left, depth=2)
    facts = limitx.why(hint, top=1).moves[hint.best]
    path, games = tmp_path / "games.jsonl", 500
    limitx.simulate(hint.game.play(hint.draw, hint.best), games=games, depth=1, seed=5, out=path)
    finals = [limitx.loads(line).score() for line in path.read_text().splitlines()]
    done = Counter(line.cells for final in finals for line in final.all_lines if line.points)
    assert any(0.1 < line["chance"] < 0.9 for line in facts["lines"])
    for line in facts["lines"]:
        assert line["chance"] == pytest.approx(done[tuple(line["cells"])] / games, abs=0.1)
    for part, mean in facts["parts"].items():
        points = [getattr(final, part) for final in finals]
        error = stdev(points) * (1 / games + 1 / facts["games"]) ** 0.5
        unseen = 3 * 60 / games  # a lost ScrapYard can be too rare to come up at all
        assert mean == pytest.approx(fmean(points), abs=3.5 * error or unseen)
    totals = sorted(final.total for final in finals)
    assert totals[int(0.4 * games)] <= facts["scores"]["50"] <= totals[int(0.6 * games)]


def test_level_x_figures_come_true_on_other_dice(tmp_path):
    game = limitx.new("levelx", players=3)
    for _ in range(25):  # so that the mover is not the first seat
        draw = game.random_draw(1)
        game = game.play(draw, limitx.hint(game, draw, depth=1).best)
    hint = limitx.hint(game, "2,3,4,5", depth=1)
    facts = limitx.why(hint, top=1).moves[hint.best]
    after, path = game.play(hint.draw, hint.best), tmp_path / "games.jsonl"
    limitx.simulate(after, games=500, depth=1, seed=5, out=path)
    finals = [limitx.loads(line) for line in path.read_text().splitlines()]
    mine = [final.players[game.mover] for final in finals]
    for row, chips in facts["chips"].items():
        counts = [seat.chips[int(row)] for seat in mine]
        error = stdev(counts) * (1 / len(counts) + 1 / facts["games"]) ** 0.5
        assert chips == pytest.approx(fmean(counts), abs=4 * error + 0.01)
    assert [tile["points"] for tile in facts["bonus_tiles"]] == list(game.bonuses_left)
    for tile in facts["bonus_tiles"]:
        taken = fmean(tile["points"] in seat.bonuses for seat in mine)
        assert tile["chance"] == pytest.approx(taken, abs=0.1)
    assert sum(facts["parts"].values()) == pytest.approx(fmean(s.total for s in mine), abs=4)
    rivals = fmean(max(final.score().totals[::2]) for final in finals)
    assert facts["best_rival"] == pytest.approx(rivals, abs=4)
    turns = fmean((len(final.history) - len(after.history)) // 3 for final in finals)
    assert facts["turns"]["mean"] == pytest.approx(turns, abs=0.4)


def test_the_last_move_of_level_x_is_told_as_it_ends():
    hint = hint_at("levelx", 1)
    endings = [each.move for each in hint.moves if hint.game.play(hint.draw, each.move).finished]
    assert endings  # another move may leave the last row open
    for move, facts in limitx.why(hint, endings).moves.items():
        player = hint.game.play(hint.draw, move).players[hint.game.mover]
        assert facts["chips"] == {str(row): held for row, held in player.chips.items()}
        assert set(facts["scores"].values()) == {player.total}
        assert set(facts["turns"].values()) == {0}


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_move_has_one_answer_whatever_the_threads_and_the_other_moves(name):
    hint = hint_at(name, 8, depth=1)
    last = hint.moves[-1].move
    alone = limitx.why(hint, last.lower(), threads=1)
    assert list(alone.moves) == [hint.best, last]
    among = limitx.why(hint, [entry.move for entry in hint.moves[::-1]], threads=3)
    assert list(among.moves) == [entry.move for entry in hint.moves]
    assert alone.moves[last] == among.moves[last]
    assert alone.summary == alone.moves[last]["summary"]
    assert list(limitx.why(hint, hint.best).moves) == [entry.move for entry in hint.moves[:2]]


def test_json_lists_a_named_move_beyond_the_top():
    hint = hint_at("easy", 6, depth=1)
    last = hint.moves[-1].move
    listed = json.loads(json.dumps(limitx.why(hint, last).to_dict(top=2)))["moves"]
    assert [(entry["move"], "why" in entry) for entry in listed] == [
        (hint.best, True),
        (hint.moves[1].move, False),
        (last, True),
    ]


def test_moves_that_come_to_the_same_are_told_so():
    opening = limitx.hint(limitx.new("easy"), "9-7-8", depth=1)
    assert "the same move" in limitx.why(opening, ["A1", "E3"]).summary
    last = hint_at("easy", 1)
    assert limitx.why(last).summary == f"{last.best} is the only move."


def test_noise_is_no_difference():
    tally = Tally([0] * 200, 0)
    coin = tally.measure([0, 1] * 100)
    luckier = tally.measure([1, 0] * 90 + [1] * 20)
    steadily_better = tally.measure([0, 1] * 90 + [1] * 20)
    assert luckier.mean == steadily_better.mean == 0.55
    assert luckier.real_gap(coin) == 0
    assert steadily_better.real_gap(coin) == -coin.real_gap(steadily_better) == pytest.approx(0.05)


def test_games_are_weighted_towards_a_value_only_as_far_as_luck_could_explain():
    results = [0, 10] * 200  # the standard error of their mean is 0.25
    assert Tally(results, 5.5).mean(results) == pytest.approx(5.5)
    assert Tally(results, 9).mean(results) == pytest.approx(6)
    assert Tally(results, 5.5, complete=True).mean(results) == 5
    assert Tally(results, 5.5).mean([1] * 400) == 1


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"moves": []}, limitx.OptionError),
        ({"moves": ["Z9"]}, limitx.NotationError),
        ({"top": 0}, limitx.OptionError),
        ({"threads": 0}, limitx.OptionError),
        ({"network": "missing.lxn"}, limitx.FileError),
    ],
)
def test_bad_arguments_are_refused(arguments, error):
    with pytest.raises(error):
        limitx.why(hint_at("easy", 3), **arguments)


@pytest.mark.parametrize("name", ["limit", "levelx"])
def test_ctrl_c_stops_it(name):
    hint = limitx.hint(*self_play(name, 1)[0], depth=1)
    limitx.why(hint_at(name, 1))  # so that the signal does not land in an import
    timer = threading.Timer(0.02, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            limitx.why(hint, top=99, threads=1)
    finally:
        timer.cancel()


def test_it_needs_no_numpy():
    program = """
import json, sys
sys.modules["numpy"] = None
import limitx
for data, draw in json.load(sys.stdin):
    print(limitx.why(limitx.hint(limitx.from_dict(data), draw, depth=1)).summary)
"""
    hints = [hint_at(name, 4, depth=1) for name in limitx.GAMES]
    asked = json.dumps([(hint.game.to_dict(), hint.draw) for hint in hints])
    printed = subprocess.check_output([sys.executable, "-c", program], input=asked, text=True)
    assert printed.splitlines() == [limitx.why(hint).summary for hint in hints]


@pytest.mark.parametrize("name", limitx.GAMES)
def test_the_command_shows_what_the_library_finds(name, cli, tmp_path):
    hint, path = hint_at(name, 9, depth=1), tmp_path / "game.json"
    limitx.save(hint.game, path)
    why = limitx.why(hint)
    answer = cli("hint", path, hint.draw, "--depth", 1, "--why", "--json").json
    assert answer["moves"] == why.to_dict()["moves"]
    shown = cli("hint", path, hint.draw, "--depth", 1, "--why").out
    assert max(map(len, shown.splitlines())) <= 80
    assert why.summary in " ".join(shown.split())
    medians = [str(facts["scores"]["50"]) for facts in why.moves.values()]
    assert re.search(r"median +" + " +".join(medians), shown)


def test_the_command_compares_the_moves_named(cli, tmp_path):
    hint, path = hint_at("easy", 8, depth=1), tmp_path / "game.json"
    limitx.save(hint.game, path)
    named = [entry.move for entry in hint.moves[1:]]
    asked = ["hint", path, hint.draw, "--depth", 1, "--compare", named[0], "--compare"]
    answer = cli(*asked, ", ".join(named[1:]), "--json").json
    assert [entry["move"] for entry in answer["moves"] if "why" in entry] == named
    assert cli(*asked, ",".join(named[1:])).out.count("median") == 2
    taken = cli(*asked, next(iter(hint.game.board)))
    assert taken.status and "already taken" in taken.err
    assert "need a DRAW" in cli("hint", path, "--why").err


def table_of_two(turns_left):
    """Take It Easy. The first seat has placed the next tile, and the second has played better."""
    table = limitx.new("easy", players=["Red", "Blue"])
    for game, draw in self_play("easy", 1)[: 1 - turns_left]:
        best = limitx.hint(game, draw, depth=1).best
        table = table.play(draw, [table.boards[0].moves(draw)[0], best])
    return table.undo("Blue")


def test_at_a_table_it_is_about_the_board_of_the_hinted_seat(cli, tmp_path):
    table, path = table_of_two(7), tmp_path / "table.json"
    alone = limitx.why(limitx.hint(table.boards[1], table.pending, depth=1), top=2)
    seated = limitx.hint(table, table.pending, aim="score", player="Blue", depth=1)
    assert limitx.why(seated, top=2).moves == alone.moves
    limitx.save(table, path)
    asked = ["hint", path, "--aim", "score", "--depth", 1, "--top", 2, "--why"]
    assert cli(*asked, "--json").json["moves"] == alone.to_dict(2)["moves"]
    assert alone.summary in " ".join(cli(*asked).out.split())


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_review_explains_its_worst_mistakes_when_asked(name, cli, tmp_path):
    game, draw = self_play(name, 1)[-12]
    for _ in range(3):
        game = game.play(draw, limitx.hint(game, draw, depth=1).moves[-1].move)
        draw = game.random_draw(1)
    assert not any(move.why for move in limitx.review(game, depth=1).moves)
    review = limitx.review(game, depth=1, why=1)
    worst, *others = review.mistakes
    assert worst.why == limitx.why(worst.hint, worst.move)
    assert not any(move.why for move in others)
    path, page = tmp_path / "game.json", tmp_path / "review.html"
    limitx.save(game, path)
    asked = ["review", path, "--depth", 1, "--top", 1, "--why"]
    assert worst.why.summary in " ".join(cli(*asked, "--html", page).out.split())
    assert worst.why.summary in page.read_text()
    told = cli(*asked, "--json").json["moves"][worst.number - 1]["why"]
    assert (told["best"], told["move"]) == tuple(worst.why.moves.values())


@pytest.mark.parametrize("aim", ["win", 150])
def test_with_another_aim_the_games_are_still_played_for_the_mean(aim):
    table = table_of_two(6)
    plain, aimed = (
        limitx.why(limitx.hint(table, table.pending, aim=each), top=9).moves
        for each in ("score", aim)
    )
    assert {m: f["parts"] for m, f in aimed.items()} == {m: f["parts"] for m, f in plain.items()}

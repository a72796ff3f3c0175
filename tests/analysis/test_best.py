import random
import signal
import sys
import threading

import pytest

import limitx
import reference_tiles as reference
from limitx._families.tiles.best import _core
from positions import finished_game, game_in, planned_board, rows

cp_model = pytest.importorskip("ortools.sat.python.cp_model")

from limitx._families.tiles.best.bound import counting_bound, try_to_beat  # noqa: E402
from limitx._families.tiles.best.model import BoardModel  # noqa: E402


def planned_game(name, seed):
    return limitx.from_dict({"game": name, "board": planned_board(name, random.Random(seed))})


def total_of(game, board):
    return limitx.TileGame(game._rules, board, board, ()).score().total


def check(best, game):
    board = reference.board_of(best.game)
    assert sorted(board.values()) == sorted(reference.board_of(game).values())
    assert best.total == reference.score(game.name, board)["total"]
    assert game.score().total == best.played <= best.total <= best.bound


def test_all_tiles_of_take_it_easy_make_307_at_most(cli):
    data = cli("best", "--game", "easy", "--all-tiles", "--json").json
    assert (data["total"], data["bound"], data["proven"], data["played"]) == (307, 307, True, None)
    assert limitx.from_dict({"game": "easy", "board": data["board"]}).score().total == 307


@pytest.mark.parametrize("seed", range(3))
def test_take_it_easy_is_proven_and_the_solver_finds_as_much_by_itself(seed):
    game = finished_game("easy", seed)
    best = limitx.best(game, threads=1)
    check(best, game)
    assert best.proven and best.board == limitx.best(game, threads=3).board
    board, bound = try_to_beat(game._notation.rules, game._position, best.total - 12, 600)
    assert total_of(game, board) == bound == best.total


@pytest.mark.parametrize(
    "game",
    [
        *map(game_in, rows("finished.jsonl")),
        *(planned_game(name, seed) for name in ("limit", "easy") for seed in range(5)),
    ],
)
def test_the_model_lets_a_board_claim_exactly_its_score(game):
    """What makes the bound true. The model takes one of a board and its half turn in full."""
    rules, board = game._notation.rules, game._position
    main = sum(not cell.scrapyard for cell in game.cells)
    claimed = []
    for turned in (board, board[:main][::-1] + board[main:]):
        model = BoardModel(rules, board)
        model.program.add_bool_and(model.placed[pair] for pair in enumerate(turned))
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.catch_sigint_signal = False  # or Ctrl-C would end the process from now on
        assert solver.solve(model.program) == cp_model.OPTIMAL
        claimed.append(solver.value(model.score))
    assert max(claimed) == game.score().total <= counting_bound(rules, board)


@pytest.mark.parametrize("seconds", [0, 0.05, 0.5])
def test_limit_gets_a_far_better_board_and_a_true_bound_in_any_time(seconds):
    game = finished_game("limit", 1)
    best = limitx.best(game, time=seconds)
    check(best, game)
    assert best.total > best.played + 50 and not best.proven
    longer = _core.improve(game._rules.book, game._position, game._position, 2, 300_000, 1, 600)
    assert total_of(game, longer) <= best.bound


def test_a_board_that_is_better_than_any_found_is_kept():
    game = planned_game("limit", 0)
    board = _core.improve(game._rules.book, game._position, game._position, 4, 300_000, 2, 600)
    game = limitx.TileGame(game._rules, board, board, ())
    check(limitx.best(game, time=0), game)


def test_the_command_says_whether_it_has_a_proof(cli, tmp_path):
    for name, flags, verdict in (("easy", [], ", proven."), ("limit", ["--time", 0], "not proven")):
        limitx.save(finished_game(name, 1), tmp_path / "game.json")
        assert verdict in cli("best", tmp_path / "game.json", *flags).out


@pytest.mark.parametrize("stage", ["annealing", "solver"])
def test_ctrl_c_stops_either_stage(stage):
    game, threads = finished_game("limit", 1), threading.active_count()
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        if stage == "annealing":
            limitx.best(game, time=3600)
        try_to_beat(game._notation.rules, game._position, 900, 3600)
    timer.join()
    assert threading.active_count() == threads


@pytest.mark.parametrize(
    ("contents", "flags", "cause"),
    [
        ('{"game": "levelx"}', [], "no tiles to arrange"),
        ('{"moves": [["1-2-3", "A1"]]}', [], "only 1 of 44 tiles"),
        ("{}", ["--all-tiles", "--game", "easy"], "not of easy"),
        ("{}", ["--all-tiles", "--time", "nan"], "time must be"),
    ],
)
def test_what_has_no_best_board_is_refused(contents, flags, cause, cli, tmp_path):
    (tmp_path / "game.json").write_text(contents)
    done = cli("best", tmp_path / "game.json", *flags)
    assert done.status == 2 and cause in done.err


def test_without_the_extra_it_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "ortools.sat.python.cp_model", None)
    done = cli("best", "--all-tiles")
    assert done.status == 2 and "[best]" in done.err

"""One registration is all that a game needs."""

import json
import re
from pathlib import Path

import pytest

import limitx
from limitx._model import registry
from toy import Toy

TWO_THROWS, THREE_THROWS = 17 / 4, 14 / 3  # the well-known values of this game


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setattr(registry, "GAMES", registry.GAMES)
    for table in "_FAMILIES", "_RULES":
        monkeypatch.setattr(registry, table, dict(getattr(registry, table)))
    registry.register(Toy())


def test_it_gets_files_and_hints(tmp_path):
    game = limitx.new("Stick or Throw")
    assert "stick" in registry.GAMES
    assert limitx.evaluate(game).value == pytest.approx(THREE_THROWS)
    hint = limitx.hint(game, 4)
    assert [(each.move, each.value) for each in hint.moves] == [("again", TWO_THROWS), ("keep", 4)]
    limitx.save(game.play(4, hint.best), tmp_path / "game.json")
    assert limitx.hint(limitx.load(tmp_path / "game.json"), 4).to_dict()["best"] == "keep"


@pytest.mark.parametrize(
    ("player", "mean"), [("engine", THREE_THROWS), ("greedy", 3.5), ("random", 3.5 * 7 / 8)]
)
def test_it_gets_simulations(player, mean, tmp_path):
    out = tmp_path / "games.jsonl"
    run = limitx.simulate("stick", players=player, games=1000, threads=1, out=out)
    assert run.mean == pytest.approx(mean, abs=0.2)
    assert [limitx.loads(line).score().total for line in out.read_text().splitlines()] == list(
        run.values
    )


def test_it_gets_reviews():
    game = limitx.new("stick").play(6, "again").play(1, "keep")
    review = limitx.review(game)
    assert [move.loss for move in review.moves] == pytest.approx([6 - TWO_THROWS, 2.5])
    assert review.expectation + review.luck - review.loss == pytest.approx(1)
    assert "Stick or Throw" in review.to_html() and review.mistakes[0].habit
    assert limitx.review_games([game, game.undo()], threads=1).games == 2


def test_it_gets_batches_and_rollouts():
    requests = [json.dumps({"game": "stick", "draw": face}) for face in range(1, 7)]
    best = [row["best"] for row in limitx.batch(requests, threads=1).to_rows()]
    assert best == ["again"] * 4 + ["keep"] * 2
    rolled = limitx.rollouts(limitx.hint(limitx.new("stick"), 5), 500, threads=1)
    assert [move.value.mean for move in rolled.moves] == pytest.approx([5, TWO_THROWS], abs=0.2)


def test_what_it_lacks_is_refused(tmp_path):
    for call in (
        lambda: limitx.why(limitx.hint(limitx.new("stick"), 4)),
        lambda: limitx.train("stick", tmp_path / "network"),
        lambda: limitx.simulate("stick", luck=True),
        lambda: limitx.deals("stick"),
    ):
        with pytest.raises(limitx.OptionError, match="stick"):
            call()


def test_the_shared_folders_ask_for_no_family():
    asking = re.compile(r"""\.family [!=]=|["'](tiles|levelx|easy)["']""")
    shared = set(Path(limitx.__file__).parent.glob("_*/**/*.py"))
    shared = {path for path in shared if "_families" not in path.parts}
    assert shared and not [path for path in shared if asking.search(path.read_text("utf-8"))]

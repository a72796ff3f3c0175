import statistics
from collections import Counter

import numpy as np
import pytest

import limitx
from limitx._families.tiles.deals import seeded_deals
from positions import finished_game, self_play


def games_in(path):
    return [limitx.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_game_depends_only_on_the_seed_and_its_number(name):
    def play(**options):
        return limitx.simulate(name, depth=1, **options).values.tolist()

    whole = play(games=24, seed=5, threads=1)
    assert whole == play(games=7, seed=5, threads=3) + play(games=17, seed=5, first=7)
    assert whole != play(games=24, seed=6)


@pytest.mark.parametrize("name", limitx.GAMES)
def test_recorded_games_follow_the_hints(name, tmp_path):
    limitx.simulate(name, games=3, depth=1, out=tmp_path / "games.jsonl")
    games = games_in(tmp_path / "games.jsonl")
    assert [game.finished for game in games] == [True] * 3
    game = games[0].start
    for draw, move in games[0].history:
        assert move == limitx.hint(game, draw, depth=1).best
        game = game.play(draw, move)


def test_the_report_matches_the_games(cli, tmp_path):
    out = tmp_path / "games.jsonl"
    report = cli("simulate", "--depth", 1, "--games", 20, "--out", out, "--json").json
    scores = [game.score() for game in games_in(out)]
    totals = [score.total for score in scores]
    mean, sd = statistics.mean(totals), statistics.stdev(totals)
    assert (report["games"], report["mean"], report["sd"]) == pytest.approx((20, mean, sd))
    margin = 1.96 * sd / 20**0.5
    assert report["ci95"] == pytest.approx([mean - margin, mean + margin], abs=0.01)
    for part in ("lines", "bonus", "ray", "scrapyard"):
        points = [getattr(score, part) for score in scores]
        assert report["parts"][part] == pytest.approx(statistics.mean(points))
    assert f"{mean:.1f}" in cli("simulate", "--depth", 1, "--games", 20).out


def test_one_game_has_no_spread(cli):
    report = cli("simulate", "--depth", 1, "--games", 1, "--json").json
    assert (report["sd"], report["ci95"]) == (None, None)


def test_luck_narrows_the_interval_and_leaves_the_games_alone():
    plain = limitx.simulate("easy", games=40, depth=1)
    player = limitx.simulate("easy", games=40, depth=1, luck=True).players[0]
    assert player.values.tolist() == plain.values.tolist()
    assert player.luck_adjusted.sd < player.sd / 2
    assert abs(player.luck.mean()) < 4 * player.luck.std() / 40**0.5


def test_luck_is_all_that_varies_once_play_is_exact():
    start, _ = self_play("easy", 1)[-4]
    player = limitx.simulate(start, games=100, luck=True).players[0]
    assert player.luck_adjusted.sd < player.sd / 20
    assert player.luck_adjusted.mean == pytest.approx(limitx.evaluate(start).value, abs=0.1)


def test_games_go_on_from_a_given_position(tmp_path):
    start, _ = self_play("limit", 1)[-3]
    result = limitx.simulate(start, games=300, exact=True, out=tmp_path / "games.jsonl")
    assert all(game.history[:-3] == start.history for game in games_in(tmp_path / "games.jsonl"))
    assert abs(result.mean - limitx.evaluate(start).value) <= 4 * result.sd / 300**0.5


def test_seeded_deals_are_fair():
    deals = np.frombuffer(seeded_deals(range(27), 19, 1, range(27_000)), np.uint8).reshape(-1, 19)
    assert all(len(set(deal)) == 19 for deal in deals[:100])
    pairs = Counter(zip(deals[:, 0].tolist(), deals[:, 18].tolist(), strict=True))
    expected = 27_000 / (27 * 26)
    assert len(pairs) == 27 * 26
    assert sum((count - expected) ** 2 / expected for count in pairs.values()) < 850


@pytest.mark.parametrize(
    "start", [limitx.new("limit"), limitx.new("easy").play("9-7-8", "C3")], ids=repr
)
def test_the_listed_deals_are_those_that_are_played(start, tmp_path):
    options = {"games": 3, "seed": 7, "first": 2}
    run = limitx.simulate(start, depth=1, out=tmp_path / "games", **options)
    played = [game.history[len(start.history) :] for game in games_in(tmp_path / "games")]
    deals = limitx.deals(start, **options)
    assert deals == [[turn.draw for turn in history] for history in played]
    assert limitx.simulate(start, deals=deals, depth=1).values.tolist() == run.values.tolist()


def test_the_command_lists_deals_that_it_reads(cli, tmp_path):
    command = ["simulate", "--game", "easy", "--depth", 1]
    listed = cli(*command, "--seed", 7, "--first", 1, "--games", 5000, "--list-deals").out
    deals = limitx.deals("easy", seed=7, first=1, games=5000)
    assert list(map(str.split, listed.splitlines())) == deals
    (tmp_path / "deals").write_text(cli(*command, "--seed", 7, "--list-deals").out)
    dealt = cli(*command, "--deals", tmp_path / "deals", "--json").json
    assert dealt["players"] == cli(*command, "--seed", 7, "--json").json["players"]


def deal(seed):
    return " ".join(turn.draw for turn in finished_game("easy", seed).history)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_deals_are_played_in_order(tmp_path, encoding):
    path = tmp_path / "deals.txt"
    path.write_text(f"# three deals\n{deal(1)}\n\n{deal(2)} \n{deal(3)}", encoding, newline="\r\n")
    scores = [finished_game("easy", seed).score().total for seed in (1, 2, 3)]
    assert limitx.simulate("easy", deals=path, depth=1).values.tolist() == scores
    assert limitx.simulate("easy", deals=path, games=2, depth=1).values.tolist() == scores[:2]
    assert limitx.simulate("easy", deals=[deal(3).split()], depth=1).mean == scores[2]


def test_the_games_do_not_overwrite_their_deals(tmp_path):
    path = tmp_path / "deals.txt"
    path.write_text(deal(1))
    with pytest.raises(limitx.OptionError, match="overwrite"):
        limitx.simulate("easy", deals=path, out=path, depth=1)
    assert path.read_text() == deal(1)


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (lambda: [deal(1), deal(2)[6:]], [], "line 2: a deal of easy needs 19 tiles, not 18"),
        (lambda: ["1-2-3 " * 19], [], "line 1: tile 1-2-3 is used twice"),
        (lambda: ["12-2-3"], [], "line 1: easy has no tile '12-2-3'"),
        (lambda: [deal(1)], ["--games", 2], "2 games need as many deals, but there are 1"),
        (list, [], "there are no deals"),
    ],
)
def test_bad_deals_are_refused(cli, tmp_path, lines, options, message):
    path = tmp_path / "deals.txt"
    path.write_text("\n".join(lines()))
    status, _, err = cli("simulate", "--game", "easy", "--deals", path, *options)
    assert status == 2
    assert err.startswith(f"error: {path}: {message}")


@pytest.mark.parametrize(
    "options",
    [{"games": 0}, {"seed": -1}, {"seed": 1, "deals": []}, {"player": 2}, {"players": ["oracle"]}],
    ids=str,
)
def test_bad_options_are_refused(options):
    with pytest.raises(limitx.OptionError):
        limitx.simulate("easy", depth=1, **options)

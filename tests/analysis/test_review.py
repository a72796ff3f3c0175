import json
import random
from html.parser import HTMLParser

import pytest

import limitx
import reference_tiles as reference
from positions import DATA, finished_game, game_in, rows, self_play

STARTS = {
    "limit": limitx.new("limit"),
    "easy": limitx.new("easy"),
    **{f"levelx-{seats}": limitx.new("levelx", players=seats) for seats in (2, 3, 4)},
}
every_start = pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)


def play(game, seed, slips=0.0, turns=500, **search):
    """Follows the hints, but for a share of moves made at random."""
    rng = random.Random(seed)
    while not game.finished and len(game.history) < turns:
        draw = game.random_draw(seed)
        move = limitx.hint(game, draw, **search).best
        game = game.play(draw, rng.choice(game.moves(draw)) if rng.random() < slips else move)
    return game


def results(game):
    return game.score().shares if game.seats > 1 else game.score().totals


@every_start
def test_following_every_hint_loses_nothing(start):
    review = limitx.review(play(start, 1, depth=1), depth=1)
    assert [(player.loss, player.gifts) for player in review.players] == [(0, 0)] * start.seats
    assert review.mistakes == ()
    assert all(move.move == move.best for move in review.moves)


@pytest.mark.parametrize("search", [{}, {"depth": 3}, {"exact": True}])
def test_an_ending_played_by_deeper_hints_loses_nothing(search):
    board = reference.board_of(self_play("easy", 2)[-5][0])
    game = play(limitx.from_dict({"game": "easy", "board": board}), 3, **search)
    review = limitx.review(game, **search)
    assert (len(review.moves), review.loss) == (5, 0)
    assert review.expectation + review.luck == pytest.approx(game.score().total)


@every_start
@pytest.mark.parametrize("depth", [1, 2])
def test_expectation_luck_and_loss_add_up_to_the_result(start, depth):
    game = play(start, depth, slips=0.3, depth=1)
    data = limitx.review(game, depth=depth).to_dict()
    accounts = data.get("players", [data])
    for seat, (account, result) in enumerate(zip(accounts, results(game), strict=True), 1):
        assert account["expectation"] + account["luck"] - account["loss"] == pytest.approx(
            result, abs=1e-9
        )
        assert account["result"] == pytest.approx(result, abs=1e-9)
        own = [move["loss"] for move in data["moves"] if move["player"] == seat]
        assert account["loss"] == pytest.approx(sum(own)) and account["loss"] > 0
    losses = [data["moves"][number - 1]["loss"] for number in data["mistakes"]]
    ordered = sorted((move["loss"] for move in data["moves"] if move["loss"]), reverse=True)
    beyond_noise = [loss for loss in ordered if loss > (0.15 if data["game"] == "levelx" else 15)]
    assert losses == sorted(losses, reverse=True) and set(beyond_noise) <= set(losses) <= set(
        ordered
    )


def test_loss_and_luck_in_an_ending_are_those_of_a_plain_expectimax():
    board = reference.board_of(self_play("limit", 1)[-2][0])
    start = limitx.from_dict({"board": board})
    values = {
        draw: reference.move_values("limit", board, start.tile(draw).numbers)
        for draw in start.draws()
    }
    expectation = sum(max(cells.values()) for cells in values.values()) / len(values)
    for draw, cells in values.items():
        worst = min(cells, key=cells.get)
        review = limitx.review(start.play(draw, worst))
        assert review.moves[0].exact
        assert review.loss == pytest.approx(max(cells.values()) - cells[worst])
        assert review.luck == pytest.approx(max(cells.values()) - expectation)
        assert review.result == pytest.approx(cells[worst])


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_what_one_seat_loses_the_others_are_given(seats):
    game = play(limitx.new("levelx", players=seats), 5, slips=0.5, turns=15, depth=1)
    review = limitx.review(game, depth=2)
    gifts, losses = zip(*((player.gifts, player.loss) for player in review.players), strict=True)
    assert sum(gifts) == pytest.approx(sum(losses)) and sum(losses) > 0
    for move in review.moves:
        after = move.hint.game.play(move.draw, move.move)
        assert move.after == pytest.approx(limitx.evaluate(after, depth=1).values, abs=1e-5)


@every_start
@pytest.mark.parametrize("turns", [0, 1, 4])
def test_an_unfinished_game_ends_at_what_is_expected_now(start, turns, cli, tmp_path):
    game, calls = play(start, 2, slips=1, turns=turns, depth=1), []
    review = limitx.review(game, depth=1, progress=lambda *call: calls.append(call))
    assert calls == [(done, turns) for done in range(turns + 1)]
    for player in review.players:
        assert player.expectation + player.luck - player.loss == pytest.approx(player.result)
    limitx.save(game, tmp_path / "game.json")
    done = cli("review", tmp_path / "game.json", "--depth", 1, "--html", tmp_path / "page.html")
    assert done.status == 0 and "expected now" in done.out
    assert (tmp_path / "page.html").read_text("utf-8") == review.to_html()


def test_a_full_board_without_moves_has_nothing_to_review():
    row = rows("finished.jsonl")[0]
    game = limitx.from_dict({"board": reference.board_of(game_in(row))})
    review = limitx.review(game)
    assert (review.moves, review.expectation, review.result) == ((), *[game.score().total] * 2)


@pytest.mark.parametrize("name", limitx.GAMES)
def test_the_command_puts_the_worst_mistake_first(name, cli, tmp_path):
    game = play(limitx.new(name), 3, slips=0.4, depth=1)
    limitx.save(game, tmp_path / "game.json")
    data = cli("review", tmp_path / "game.json", "--depth", 1, "--json").json
    assert [[move["draw"], move["move"]] for move in data["moves"]] == game.to_dict()["moves"]
    worst = max(data["moves"], key=lambda move: move["loss"])
    lines = cli("review", tmp_path / "game.json", "--depth", 1, "--top", 1).out.splitlines()
    assert lines[1].startswith(f"Move {worst['number']}, ")
    assert any(line.startswith(f"  better {worst['best']}") for line in lines)
    assert max(map(len, lines)) <= 80


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text.append(data)


def test_names_stay_text_and_the_page_needs_nothing_else(cli, tmp_path):
    names = ["<script>x</script>", '"><img src=x>&lt;', "\x1b[2J\u202eevil"]
    start = limitx.from_dict({"game": "levelx", "players": [{"name": name} for name in names]})
    limitx.save(play(start, 1, slips=1, turns=9, depth=1), tmp_path / "game.json")
    done = cli("review", tmp_path / "game.json", "--depth", 1, "--html", tmp_path / "page.html")
    markup = (tmp_path / "page.html").read_text("utf-8")
    page = Page(markup)
    assert not {"script", "img", "link"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    assert set(names[:2]) <= set(page.text)
    assert (page.tags.count("polyline"), page.tags.count("details")) == (3, 9)
    assert not {"\x1b", "\u202e"} & set(markup + done.out)


def test_the_page_replaces_neither_the_game_nor_a_folder(cli, tmp_path):
    path = tmp_path / "game.json"
    limitx.save(finished_game("easy", 1), path)
    for page in (path, tmp_path, tmp_path / "missing" / "page.html"):
        done = cli("review", path, "--html", page)
        assert (done.status, done.out) == (2, "")
    assert len(json.loads(path.read_text())["moves"]) == 19


def test_a_move_that_depth_one_passed_over_but_rates_as_highly_is_no_mistake():
    options = {"depth": 1, "network": DATA / "layout-1-easy.lxn"}
    for game, draw in (turn for seed in range(9) for turn in self_play("easy", seed)[:-3]):
        highest = limitx.hint(game, draw, time=0, network=options["network"])
        if highest.value > limitx.hint(game, draw, **options).value:
            break
    reviewed = limitx.review(game.play(draw, highest.best), **options).moves[-1]
    assert reviewed.move != reviewed.best and reviewed.loss == 0

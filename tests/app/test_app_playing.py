"""Everything on the page, in the app, with the network off."""

import base64

import pytest

import limitx
from browsing import PHONE, find_firefox, find_webkit, firefox, webkit
from hosting import IS_READY, built_app, cut_off, hosting, open_app, wait_until_stored
from player import ChromiumPlayer, DrivenPlayer, control, stripes
from positions import finished_game, self_play

MARKUP = "<img src=x onerror=alert(1)>"
DEEP_HINT = "#status small:not(.thinking)"
DEEP_REVIEW = "#review-note:empty"


@pytest.fixture(scope="module")
def player(app_browser):
    """One player for all the tests, so that Python starts once."""
    with hosting(built_app()) as host, app_browser.new_context(viewport=PHONE) as context:
        faults = []
        context.on("weberror", lambda event: faults.append(event.error))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        with open_app(context, host.url) as first_visit:
            wait_until_stored(first_visit)
        cut_off(context, host)
        visitor = ChromiumPlayer(context.new_page())
        visitor.go(host.url)
        yield visitor
    assert not faults


@pytest.fixture(autouse=True)
def _last_message(request):
    """A failure's report then shows what the page was saying."""
    player = "player" in request.fixturenames and request.getfixturevalue("player")
    yield
    if player:
        print(player.text("#message"))


def shows_values_of(player, hint):
    cells = player.each("#board .cell:has(.value)", "element.getAttribute('aria-label')")
    labels = [f"{entry.move}: {entry.value:.1f}" for entry in hint.moves]
    return sorted(cells) == sorted([labels[0] + ", best", *labels[1:]])


def test_a_whole_game_of_limit_by_taps(player):
    game = finished_game("limit", 1)
    player.start("limit")
    for number, (draw, move) in enumerate(game.history):
        if number in (3, len(game.history) - 3):  # hints are off in between
            player.hurry(control("hints"))
        player.hurry(*(control("pick", stripe) for stripe in stripes(draw)))
        if number < 3:
            player.settle(".cell.best")
        player.hurry(control("move", move))
    assert limitx.loads(player.download()).history == game.history
    assert player.text("#headline") == f"Final score: {game.score().total}"
    player.hurry(control("best"), "#best-board")
    assert int(player.text("#best-board h2").split()[-1]) > game.score().total


@pytest.mark.parametrize(("name", "empty"), [("limit", 5), ("easy", 8)])
def test_an_uploaded_endgame_is_solved(player, name, empty):
    game, draw = self_play(name, 1)[-empty]
    player.upload(game)
    player.type(draw)
    player.shows(DEEP_HINT, "exact")
    assert shows_values_of(player, limitx.hint(game, draw, exact=True))


def test_practice_at_level_x_its_review_a_drill_and_progress(player):
    player.start("levelx", "practice", seed=2)
    player.hurry(control("move", "pass"), control("keep"))
    while not player.count("#result"):
        player.hurry(control("hints"), ".move.best")
    assert player.each(".total") == list(map(str, player.game().score().totals))
    player.hurry("#grade p", ".next-steps .primary", DEEP_REVIEW)
    assert player.text(".mistakes li > p:first-of-type").endswith("was better than pass")
    player.visit("drills", "#dock")
    player.hurry(control("move", "pass"))
    assert "0 due" in player.text("#bar")
    player.visit("progress", "#level")
    assert "By the one game" in player.text("#app")


def test_a_deep_review_and_its_download(player):
    board = {cell: tile.name for cell, tile in self_play("easy", 1)[-6][0].board.items()}
    moves = [list(turn) for turn in finished_game("easy", 1).history[-6:-2]]
    game = limitx.from_dict({"game": "easy", "board": board, "moves": moves})
    player.upload(game)
    player.menu("menu", "review")
    player.settle(DEEP_REVIEW)
    assert player.text("#review td:last-child") == f"{limitx.review(game).result:.1f}"
    assert b"<svg" in player.download(control("downloadReview"))


def test_a_set_up_a_slip_and_an_undo(player):
    player.start("easy")
    player.menu("setUp")
    player.type("1-2-3 C3")
    player.hurry(control("finishSetUp"))
    assert player.game().to_dict()["board"] == {"C3": "1-2-3"}
    player.type("1-2-3")
    assert "1-2-3" in player.text("#message")
    player.type("9-7-8 A1")
    player.hurry(control("undo"))
    assert not player.game().history


def test_a_link_opens_and_its_names_stay_text(player):
    game = limitx.from_dict({"game": "levelx", "players": [{"name": MARKUP}, {"name": "B"}]})
    fragment = base64.urlsafe_b64encode(limitx.dumps(game).encode()).decode().rstrip("=")
    url = player.page.url.partition("#")[0]
    player.page.goto("about:blank")
    player.go(f"{url}#game={fragment}")
    player.shows(".holdings", MARKUP)
    assert player.game() == game and not player.count("#app img")


@pytest.mark.parametrize(
    "lack", ["delete self.WebAssembly", "WebAssembly.validate = () => false", "delete self.Worker"]
)
def test_a_browser_that_cannot_run_the_engine_is_told_so(phone, host, lack):
    phone.add_init_script(lack)
    visitor = ChromiumPlayer(open_app(phone, host.url))
    visitor.fill_in("easy")
    visitor.hurry("#start")
    assert "This browser cannot run the engine" in visitor.text("#message")
    assert not any(path.startswith("engine/") for path in host.asked)


@pytest.mark.parametrize(("find", "start"), [(find_webkit, webkit), (find_firefox, firefox)])
def test_other_browsers_give_the_same_values_offline(host, find, start):
    if not find():
        pytest.skip("scripts/install-browsers installs the browser for this test")
    game, draw = self_play("easy", 1)[9]
    with start() as driver:
        visitor = DrivenPlayer(driver)
        visitor.go(host.url)
        visitor.until(IS_READY)
        host.online = False
        driver.get("about:blank")  # as Firefox's driver reloads past every cache
        visitor.go(host.url)
        visitor.upload(game)
        visitor.run("(draw) => { entry.value = draw; entry.form.requestSubmit(); }", draw)
        visitor.settle(".cell.best")
        visitor.settle(DEEP_HINT)
        assert shows_values_of(visitor, limitx.hint(game, draw))

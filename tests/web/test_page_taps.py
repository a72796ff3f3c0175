"""A tap records what the player read: with double taps, a slow engine and a silent one."""

import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

import limitx
from browsing import serving
from player import SETTLING_SECONDS, control, in_both_browsers
from screens import first_moves, four_players

GAPS_MS = (80, 250)


@in_both_browsers
@pytest.mark.parametrize("gap", GAPS_MS)
def test_the_second_half_of_a_double_tap_does_nothing(player, gap):
    player.start("limit")
    for stripe in ("0:12", "1:11", "2:8"):
        player.double_tap("pick", stripe, gap)
    assert player.stored()["draw"] == "12-11-8" and not player.game().history
    player.double_tap("move", "D4", gap)
    assert not player.count("#message")
    player.double_tap("undo", "", gap)  # two steps back are meant
    assert (player.stored()["draw"], len(player.stored()["redo"])) == (None, 2)

    player.start("levelx")
    player.hurry(*(control("pick", face) for face in "113"))
    player.double_tap("pick", 2, gap)
    assert player.stored()["draw"] == "1,1,2,3" and not player.game().history
    player.settle(".move.best")
    player.double_tap("move", player.each(".move", "element.dataset.key.slice(5)")[0], gap)
    assert len(player.game().history) == 1 and not player.stored()["picked"]
    player.double_tap("pick", 5, gap)
    assert player.stored()["picked"] == ["5", "5"]  # two dice alike are meant

    player.start("levelx", "practice", seed=1)
    player.hurry(control("hints"))
    player.settle(".move.best")
    player.double_tap("move", player.each(".move", "element.dataset.key.slice(5)")[0], gap)
    assert len(player.game().history) == 2


@pytest.mark.parametrize("gap", GAPS_MS)
def test_a_double_tap_by_finger_in_the_menu_places_no_tile(visit, gap):
    player = visit(has_touch=True, is_mobile=True)
    player.start("limit")
    player.type("12-11-10")
    player.tap("menu")
    spot = player.aim(control("download"))
    with player.page.expect_download(), player.tapping_after(gap):
        player.page.touchscreen.tap(*spot)
        time.sleep(gap / 1000)
        player.page.touchscreen.tap(*spot)
    player.settle()
    under = "([x, y]) => document.elementFromPoint(x, y).closest('.cell').dataset.does"
    assert player.run(under, spot).startswith("move") and not player.game().history


@in_both_browsers
def test_an_impatient_tap_on_a_slow_engine_gets_a_sign_and_makes_no_second_move(player):
    player.start("levelx", "practice", seed=1)
    player.hurry(control("hints"))
    player.settle(".move.best")
    player.hold()
    spot = player.aim(".move")
    player.click(spot)
    player.shows("#message", "Waiting")
    player.click(spot)
    assert player.text("#remark") == "Too soon: tap again"
    player.release()
    player.settle()
    assert len(player.game().history) == 2 and not player.count("#message")


def test_a_deliberate_tap_counts_however_soon_it_follows_a_late_hint(player):
    player.start("easy", names=["Ann", "Bob"])
    player.type("9-7-8")
    player.hold("advice")
    player.tap("move", "C3")
    spot = player.aim(control("move", "C3"))
    with player.tapping_after(0):
        player.release()
        player.settle(".move.best")
        player.click(spot)
    player.settle()
    assert player.game().history == (("9-7-8", "C3,C3"),)


def test_a_cell_may_be_tapped_while_its_tile_is_on_its_way(player):
    player.start("easy")
    player.hold("position")
    for name in (control("pick", "0:9"), control("pick", "1:7"), control("pick", "2:8")):
        player.touch(name)
    player.touch(control("move", "B2"))
    player.release()
    player.settle()
    assert player.game().history == (("9-7-8", "B2"),)


def test_a_tap_that_does_nothing_leaves_a_mark(player):
    player.start("easy")
    player.run(
        """() => new MutationObserver(([{addedNodes}]) => (window.mark = addedNodes[0]?.className
            ?? window.mark)).observe(document.body, {childList: true})"""
    )
    player.double_tap("hints", "", 100)
    assert player.run("() => window.mark") == "void-tap"
    player.tap("move", "C3")
    assert player.text("#remark") == "Name the tile first"


def reranked_turn():
    """A game of Level X and a roll whose best move at depth 1 is not that of the deeper search."""
    whole = four_players()
    for count, turn in enumerate(whole.history):
        game = first_moves(whole, count)
        quick = limitx.hint(game, turn.draw, depth=1).best
        promising = quick != limitx.hint(game, turn.draw, depth=2).best
        if promising and quick != (deep := limitx.hint(game, turn.draw).best):
            return game, turn.draw, deep
    raise AssertionError("the two searches always agree")


def test_the_deeper_answer_moves_no_row_until_the_player_asks(visit):
    game, draw, best = reranked_turn()
    with serving() as url:
        player = visit(url=url)
        player.hold("deep")
        player.upload(game)
        player.type(draw)
        player.settle(".move.best")

        def rows():
            return player.each(".move", "element.dataset.key.slice(5)"), player.boxes(".move")

        before = rows()
        player.release()
        player.settle(".move.best" + control("move", best))
        assert rows() == before and "moves ahead" in player.text("#status")
        player.tap("sort")
        assert rows()[0][0] == best and not player.count(control("sort"))


@in_both_browsers
def test_enter_does_what_the_field_says(player):
    player.start("easy")
    player.type("1-2-3 A1")
    player.tap("undo")
    for expected in range(1, 3):
        # The field is redrawn a moment after a tapped button gives up the focus.
        player.settle("body:has(#status small:not(.thinking)) #entry[placeholder^=Enter]")
        [promise] = player.each("#entry", "element.placeholder")
        player.type("")
        history = player.game().history
        assert len(history) == expected and promise == f"Enter for {history[-1].move}"
        if expected == 1:
            player.name_tile("9-7-8")
    player.type("5-6-4")
    player.settle(".move.best")
    player.run("() => document.querySelector('[data-key=dropDraw]').focus()")
    player.until("!document.getElementById('entry').placeholder.includes('Enter')")


@in_both_browsers
def test_a_silent_engine_gets_a_notice_a_time_out_and_a_retry(player):
    player.start("levelx")
    player.type("1134 5,9")
    player.hurry(*(control("pick", face) for face in "123"))
    player.hold(haste=3)
    player.touch(control("pick", 4))
    player.shows("#message", "Waiting")
    player.touch(control("menu"))
    player.until("document.querySelector('#menu [data-key=download]')")
    player.touch(control("close"))
    player.shows("#message", "does not answer")
    assert player.stored()["picked"] == list("1234") and not player.count(".tray .blank")
    player.release()
    time.sleep(SETTLING_SECONDS)
    assert player.stored()["draw"] is None  # the answer that was given up changes nothing
    player.tap("answerNotice")
    assert player.stored()["draw"] == "1,2,3,4" and not player.count("#message")


def test_what_is_typed_ahead_falls_with_an_unanswered_entry(player):
    player.start("easy")
    player.type("1-2-3")
    player.hold(haste=10)
    player.press(*"9-7-8", "Enter", *"A1", "Enter")
    player.shows("#message", "does not answer")
    player.release()
    player.tap("answerNotice")
    assert player.stored()["draw"] == "9-7-8" and not player.game().history
    assert player.each("#entry", "element.value") == [""]


def test_the_stored_board_shows_and_downloads_without_the_engine(player):
    player.start("easy")
    player.type("1-2-3 A1")
    player.tap("pick", "0:9")
    player.page.route("**/api/**", lambda _: None)
    player.reload()
    assert player.each("#board [data-cell=A1]", "element.ariaLabel") == ["A1: 1-2-3"]
    assert player.each("#dock [aria-pressed=true]") == ["9"]
    player.hurry(control("pick", "1:7"))
    player.touch(control("pick", "2:8"))
    player.shows("#message", "Waiting")
    player.touch(control("menu"))
    with player.page.expect_download() as download:
        player.touch(control("download"))
    assert limitx.load(download.value.path()).history == (("1-2-3", "A1"),)


def test_a_move_outlasts_a_restart_of_the_server(visit):
    with ExitStack() as first_run:
        url = first_run.enter_context(serving("--time", "0"))
        player = visit(url=url)
        player.start("limit")
        player.type("9-6-5")
    player.tap("move", "B2")
    assert "Your game is safe" in player.text("#message")
    with serving("--time", "0", port=urlsplit(url).port):
        player.tap("answerNotice")
        assert player.game().history == (("9-6-5", "B2"),)


def test_an_engine_that_is_loading_shows_its_progress_and_has_no_time_out(player):
    player.page.route(
        "**/engine.js",
        lambda route: route.fulfill(
            content_type="text/javascript",
            body="""export const ask = () => new Promise(() => {});
            export const watch = (listener) => (window.report = listener);""",
        ),
    )
    player.reload()
    player.hold(haste=100)
    player.run("() => report({loading: {text: 'Loading', fraction: 0.5}, notice: null})")
    assert player.each("#readiness progress", "element.value") == [0.5]
    player.hurry('[href="#new/table"]')
    player.touch("#start")
    time.sleep(1)  # ten times the time-out
    assert player.text("#message") == "Loading"
    assert player.each(".notice progress", "element.value") == [0.5]
    player.run("() => report({loading: null, notice: {text: 'A new version'}})")
    player.shows("#message", "does not answer")
    player.tap("dismiss")
    assert player.text("#message") == "A new version"

"""The static app in Chromium: size, start-up, the speed of hints, and memory.

LIMITX_APP names a folder from scripts/app. Times run from a key press or a navigation to the page
showing the answer, or are of the page's own requests.
"""

import os
import signal
import statistics
import threading
import time
from base64 import urlsafe_b64encode
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

import limitx
from browsing import PHONE, chromium
from hosting import ask, built_app, hosting, open_app, wait_until, wait_until_stored
from limitx._search.loading import engine_for
from positions import finished_game, self_play

pytestmark = pytest.mark.usefixtures("_measuring")

SLOWDOWN = 4
SLICE_SECONDS = 0.003
BOARD_SHOWN = "#board .cell"
HINT_SHOWN = ".cell.best"
# Notes when each of the two first appears, in seconds since the navigation began.
STOPWATCH = f"""self.shown = {{}};
new MutationObserver(() => {{
    for (const [name, selector] of [["board", "{BOARD_SHOWN}"], ["hint", "{HINT_SHOWN}"]]) {{
        if (document.querySelector(selector)) shown[name] ??= performance.now() / 1000;
    }}
}}).observe(document, {{ childList: true, subtree: true, attributes: true }});"""
TIMED_REQUEST = """async (request) => {
    const started = performance.now();
    await askEngine(...request);
    return (performance.now() - started) / 1000;
}"""
TIMED_ENTRY = """async ([text, selector]) => {
    const entry = document.querySelector("#entry");
    const started = performance.now();
    entry.value = text;
    entry.form.requestSubmit();
    while (Boolean(document.querySelector(selector)) !== text.includes("-")) {
        await new Promise(requestAnimationFrame);
    }
    return (performance.now() - started) / 1000;
}"""
SPIN = """() => {
    const started = performance.now();
    let x = 1;
    for (let i = 0; i < 1e8; i++) x = (x * 31 + i) & 0xffffff;
    self.spun = x;
    return performance.now() - started;
}"""


@pytest.fixture
def _measuring(benchmark):
    built_app()
    if not benchmark.enabled:
        pytest.skip("the app's tests cover what this runs")
    benchmark.pedantic(lambda: None)  # the times are taken inside the browser


@pytest.fixture
def host():
    with hosting(built_app()) as started:
        yield started


@pytest.fixture
def phone():
    with chromium() as browser, browser.new_context(viewport=PHONE) as context:
        context.add_init_script(STOPWATCH)
        yield context


def link_to(host, game, draw):
    return f"{host.url}#game={urlsafe_b64encode(limitx.dumps(game).encode()).decode()}/{draw}"


def renderers():
    """The processes of this run's browser that draw pages. A worker is a thread of its page's."""
    children = psutil.Process().children(recursive=True)
    return [one for one in children if "--type=renderer" in str(one.as_dict(["cmdline"]))]


@contextmanager
def slowed():
    """Lets the page and its worker run for only one slice of time in SLOWDOWN."""
    processes, done = renderers(), threading.Event()

    def throttle():
        while not done.is_set():
            for order, slices in ((signal.SIGSTOP, SLOWDOWN - 1), (signal.SIGCONT, 1)):
                for process in processes:
                    with suppress(psutil.NoSuchProcess):
                        process.send_signal(order)
                time.sleep(slices * SLICE_SECONDS)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def test_size_and_start_up(phone, host, report):
    page = open_app(phone, link_to(host, *self_play("limit", 1)[20]))
    wait_until(page, "shown.hint")
    first, sent = page.evaluate("shown.hint"), host.sent_bytes
    wait_until_stored(page)
    report(
        f"download: {host.sent_bytes / 1e6:.1f} MB, of which at most {sent / 1e6:.1f} for a hint"
    )
    report(f"first visit, over loopback: a hint after {first:.2f} s")
    host.online, visits = False, []
    for _ in range(5):
        url = page.url
        page.close()
        page = open_app(phone, url)
        wait_until(page, "shown.hint")
        visits.append(page.evaluate("shown"))
    board, hint = (statistics.median(visit[key] for visit in visits) for key in ("board", "hint"))
    report(f"later visits, offline: the board after {board:.2f} s, a hint after {hint:.2f} s")


@pytest.mark.parametrize("name", limitx.GAMES)
def test_default_hints(phone, host, report, name):
    page = open_app(phone, host.url)
    wait_until_stored(page)
    turns = self_play(name, 1)
    times = []
    for game, draw in [turns[1], *turns[2 :: len(turns) // 8]]:
        request = ["advice", {"draw": draw, "deep": "1"}, limitx.dumps(game)]
        native = limitx.hint(game, draw, threads=1).seconds
        times.append((page.evaluate(TIMED_REQUEST, request), native))
    app, native = zip(*times[1:], strict=True)  # the first loads the network and warms up
    report(
        f"{name}, {len(app)} default hints: median {statistics.median(app):.2f} s, longest "
        f"{max(app):.2f} s; {sum(app) / sum(native):.2f} times one "
        f"{engine_for(limitx.new(name)._rules, None).kernel} thread"
    )


@pytest.mark.parametrize("name", limitx.GAMES)
def test_mid_game_hints_against_another_app(phone, host, report, name):
    if not (folder := os.environ.get("LIMITX_OTHER_APP")):
        pytest.skip("set LIMITX_OTHER_APP to the app of another version")
    games = [self_play(name, seed) for seed in range(3)]
    turns = [turn for turns in games for turn in turns[len(turns) // 4 : len(turns) // 2]]
    requests = [["advice", {"draw": draw, "deep": "1"}, limitx.dumps(game)] for game, draw in turns]
    with hosting(Path(folder)) as other:
        pages = [open_app(phone, each.url) for each in (host, other)]
        times = [[page.evaluate(TIMED_REQUEST, each) for page in pages] for each in requests]
    del times[:2]  # while the apps load and warm up
    ours, theirs = map(sum, zip(*times, strict=True))
    report(
        f"{name}, {len(times)} default hints: {theirs / ours:.2f} times as fast as the other app"
    )


@pytest.mark.parametrize("name", ["limit", "easy"])
def test_first_answers_on_a_slow_phone(phone, host, report, name):
    """Each tile is typed while the search for the position before it is still running."""
    turns = self_play(name, 1)[:13]
    page = open_app(phone, link_to(host, *turns[0]))
    wait_until(page, "shown.hint")
    wait_until_stored(page)
    moves = [move for _, move in turns[-1][0].history]
    with slowed():
        times = []
        for move, (_, draw) in zip(moves, turns[1:], strict=True):
            page.evaluate(TIMED_ENTRY, [move, HINT_SHOWN])
            page.wait_for_timeout(500)
            times.append(page.evaluate(TIMED_ENTRY, [draw, HINT_SHOWN]))
    report(
        f"{name}, slowed {SLOWDOWN} times: a first answer to a tile after "
        f"{statistics.median(times):.2f} s (median of {len(times)}), at most {max(times):.2f} s"
    )


def test_what_each_throttle_does_to_the_worker(phone, host, report):
    page = open_app(phone, host.url)
    wait_until_stored(page)
    (worker,) = page.workers
    usual = min(worker.evaluate(SPIN) for _ in range(3))
    with slowed():
        ours = worker.evaluate(SPIN) / usual
    phone.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    chromes = worker.evaluate(SPIN) / usual
    report(f"the worker is slowed {ours:.1f} times here, and {chromes:.1f} times by DevTools' 4x")


def test_memory(phone, host, report):
    """Of the tab's process. The rest of its resident size is mostly the browser's own program."""
    samples, done = [], threading.Event()

    def sample():
        while not done.wait(0.05):
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    samples.append(process.memory_info())

    page = open_app(phone, host.url)
    processes, sampler = renderers(), threading.Thread(target=sample, daemon=True)
    sampler.start()
    wait_until_stored(page)
    for name, numbers in {"limit": (3, -7), "easy": (3, -8), "levelx": (3, -3)}.items():
        for game, draw in (self_play(name, 1)[number] for number in numbers):
            ask(page, "advice", limitx.dumps(game), draw=draw, deep="1")
    ask(page, "review", limitx.dumps(finished_game("easy", 1)), deep="1")
    done.set()
    sampler.join()
    report(
        "the tab's peak memory, over hints and endgames of all games and a deep review: "
        f"{max(one.rss - one.shared for one in samples) / 1e6:.0f} MB of its own, "
        f"{max(one.rss for one in samples) / 1e6:.0f} MB resident"
    )

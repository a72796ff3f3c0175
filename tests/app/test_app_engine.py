"""The engine in a browser: its values, its refusals, and how it takes turns."""

import json

import pytest

import limitx
from browsing import PHONE
from hosting import (
    ask,
    built_app,
    cut_off,
    hosting,
    open_app,
    outcome,
    run_python,
    wait_until,
    wait_until_stored,
)
from limitx_cli.web import api
from positions import finished_game, self_play

NEW_GAME = '{"game": "easy"}'
# Counts the workers, and the searches that they gave up.
WATCH_WORKERS = """
self.seen = { started: 0, closed: 0, stopped: 0, deep: 0 };
self.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        seen.started += 1;
        this.addEventListener("message", ({ data }) => (seen.stopped += !!data.reply?.stopped));
    }
    postMessage(message) {
        seen.deep += Boolean(message.query?.deep);
        super.postMessage(message);
    }
    terminate() {
        seen.closed += 1;
        super.terminate();
    }
};"""
BEGIN = """([route, query, body]) => {
    Object.keys(seen).forEach((key) => (seen[key] = 0));
    self.job = { unwanted: new AbortController(), progress: [], done: false };
    const onProgress = (...step) => job.progress.push(step);
    job.answer = askEngine(route, query, body, { signal: job.unwanted.signal, onProgress });
    job.answer.then(() => (job.done = true), () => {});
}"""


@pytest.fixture(scope="module")
def page(app_browser):
    with hosting(built_app()) as host, app_browser.new_context(viewport=PHONE) as context:
        context.add_init_script(WATCH_WORKERS)
        with open_app(context, host.url) as first_visit:
            wait_until_stored(first_visit)
        cut_off(context, host)
        yield open_app(context, host.url)


def native(route, body, **query):
    body = body if isinstance(body, bytes) else body.encode()
    try:
        return json.loads(json.dumps(api.Request(route, query, body).answer()))
    except limitx.LimitxError as error:
        return ["Refusal", str(error)]


def turn(name, number):
    game, draw = self_play(name, 1)[number]
    return limitx.dumps(game), draw


def begin_deep_hint(page, name):
    """Returns once the worker has it. An opening takes many polls of its ticket."""
    file, draw = turn(name, 2)
    ask(page, "advice", file, draw=draw)
    page.evaluate(BEGIN, ["advice", {"draw": draw, "deep": "1"}, file])
    wait_until(page, "seen.deep")
    return file, draw


@pytest.mark.parametrize("name", limitx.GAMES)
def test_the_fingerprint_is_the_native_one(page, name):
    bench = run_python(page, f"limitx.bench({name!r}, threads=1).to_dict()")
    assert (bench["kernel"], bench["fingerprint"]) == ("simd128", limitx.bench(name).fingerprint)


@pytest.mark.parametrize("name", limitx.GAMES)
def test_every_answer_is_the_native_one(page, name):
    file, draw = turn(name, 12)
    endgame, last_draw = turn(name, {"limit": -6, "easy": -8, "levelx": -2}[name])
    requests = [
        ("read", file, {"entry": draw}),
        ("position", file, {"held": draw}),
        ("lessons", file, {}),
        ("grade", file, {}),
        ("schedule", file, {"now": "1800000000", "solved": "1"}),
        ("advice", file, {}),
        ("advice", file, {"draw": draw}),
        ("advice", endgame, {"draw": last_draw, "deep": "1"}),
        ("review", limitx.dumps(finished_game(name, 1)), {}),
    ]
    for route, body, query in requests:
        assert ask(page, route, body, **query) == native(route, body, **query), (route, query)


def test_the_daily_puzzle_is_the_native_one(page):
    query = {"seed": "20270104", "difficulty": "3"}
    assert ask(page, "puzzle", NEW_GAME, **query) == native("puzzle", NEW_GAME, **query)


FILES = {
    "a byte order mark": NEW_GAME.encode("utf-8-sig"),
    "UTF-16": NEW_GAME.encode("utf-16"),
    "UTF-32": NEW_GAME.encode("utf-32"),
    "Latin-1": '{"game": "levelx", "players": [{"name": "Zoë"}, {}]}'.encode("latin-1"),
    "half a letter": rb'{"game": "levelx", "players": [{"name": "\ud83d"}, {}]}',
    "nothing": b"",
    "an unknown key": b'{"game": "easy", "bord": {}}',
    "a huge number": b'{"game": "levelx", "players": ' + b"9" * 5000 + b"}",
    "endless lists": b"[" * 60_000,
    "endless notes": b'{"game": "easy", "notes": ' + b"[" * 30_000 + b"]" * 30_000 + b"}",
    "endless objects": b'{"":' * 15_000,
    "too large": b" " * (api.MAX_BODY_BYTES + 1),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_is_read_or_refused_as_it_is_natively(page, kind):
    assert outcome(page, "position", FILES[kind]) == native("position", FILES[kind])


@pytest.mark.parametrize("name", limitx.GAMES)
def test_an_unwanted_search_stops_and_the_worker_lives_on(page, name):
    begin_deep_hint(page, name)
    page.evaluate("job.unwanted.abort()")
    assert ask(page, "position", NEW_GAME)["name"] == "easy"
    assert page.evaluate("seen") == {"started": 0, "closed": 0, "stopped": 1, "deep": 1}


def test_a_quick_request_overtakes_a_deep_hint_which_then_goes_on(page):
    file, draw = begin_deep_hint(page, "easy")
    ask(page, "position", NEW_GAME)
    assert page.evaluate("[job.done, seen.stopped]") == [False, 1]
    assert page.evaluate("job.answer") == native("advice", file, draw=draw, deep="1")


def test_a_deep_review_tells_its_progress(page):
    board = {cell: tile.name for cell, tile in self_play("easy", 1)[-7][0].board.items()}
    moves = finished_game("easy", 1).history[-7:]
    file = json.dumps({"game": "easy", "board": board, "moves": moves})
    page.evaluate(BEGIN, ["review", {"deep": "1"}, file])
    assert page.evaluate("job.answer") == native("review", file, deep="1")
    assert page.evaluate("job.progress") == [[done, 7] for done in range(8)]


def test_an_unwanted_review_stops(page):
    page.evaluate(BEGIN, ["review", {"deep": "1"}, limitx.dumps(finished_game("limit", 1))])
    wait_until(page, "job.progress.length")
    page.evaluate("job.unwanted.abort()")
    wait_until(page, "seen.stopped")
    assert page.evaluate("[job.done, seen.closed]") == [False, 0]


def test_where_tickets_cannot_be_read_the_worker_is_replaced(app_browser, host):
    def alter(path, contents):
        if path.endswith("/worker.js"):
            return b"self.XMLHttpRequest.prototype.send = null;\n" + contents
        return contents.replace(b"STOP_MILLISECONDS = 8_000", b"STOP_MILLISECONDS = 0")

    host.alter = alter
    with app_browser.new_context(service_workers="block") as context:
        context.add_init_script(WATCH_WORKERS)
        page = open_app(context, host.url)
        file, draw = begin_deep_hint(page, "easy")
        ask(page, "position", NEW_GAME)
        assert page.evaluate("job.answer") == native("advice", file, draw=draw, deep="1")
        assert page.evaluate("[seen.closed, seen.started, seen.stopped]") == [1, 1, 0]


def test_after_a_crash_the_next_request_is_answered(phone, host):
    page = open_app(phone, host.url)
    assert outcome(page, "no such route", NEW_GAME)[0] == "Silence"
    assert ask(page, "position", NEW_GAME)["name"] == "easy"

"""The server of `limitx serve`: what it refuses, and how it shares out its work."""

import json
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

import anyio
import pytest
import uvicorn
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import limitx
from browsing import PATIENCE_SECONDS, serving
from limitx_cli.web import api, app, server
from limitx_cli.web.lanes import Lane
from systems import hearing, only_on_linux, send, signals, status_after


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def address(folder):
    with serving("--time", "0", cwd=folder) as url:
        yield url


def request(address, path, body=None, **headers):
    netloc = urlsplit(address).netloc
    with closing(HTTPConnection(netloc, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return SimpleNamespace(
            status=response.status, headers=response.headers, body=response.read()
        )


def test_it_listens_on_loopback_and_sends_a_strict_policy(address):
    assert urlsplit(address).hostname == "127.0.0.1"
    page = request(address, "/")
    assert page.status == 200
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "other.invalid", "Origin": "http://other.invalid"}, 403),
        ({"Host": "localhost.other.invalid"}, 403),
        ({"Host": "localhost:1@other.invalid"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://other.invalid"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(address, headers, status):
    assert request(address, "/", **headers).status == status
    assert request(address, "/api/position", "{}", **headers).status == status


def test_no_request_reaches_a_file(address, folder):
    limitx.save(limitx.new(), folder / "game.json")
    for path in ("/game.json", "/../app.py", "/%2e%2e/app.py", quote(f"/{folder}/game.json")):
        assert request(address, path).status == 404
    assert request(address, "/api/position", '"game.json"').status == 400
    assert request(address, "/api/advice?network=game.json&out=new.json", "{}").status == 200
    assert [file.name for file in folder.iterdir()] == ["game.json"]


def test_a_request_cannot_ask_for_more_work(address):
    answer = request(address, "/api/advice?draw=1-2-3&depth=64&time=999&exact=1", "{}")
    assert json.loads(answer.body)["foresight"] == "at a glance"  # as at depth 1 alone


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("position", b" " * (api.MAX_BODY_BYTES + 1), 413, "64 KB"),
        ("position", [b" " * 1024] * 65, 413, "64 KB"),  # in chunks, with no length declared
        ("position", b"[" * 60_000, 400, "nested"),
        ("position", b"\xff", 400, "UTF-8"),
        ("position", b'{"mvoes": []}', 400, "'moves'"),
        ("undo", b"{}", 400, "no move"),
        ("position", b'{"practice": {"seed": -1}}', 400, "seed"),
        ("read?entry=1-2-3+Z9", b"{}", 400, "no cell"),
        ("advice?draw=%00", b"{}", 400, "not a tile"),
        ("review", json.dumps({"game": "levelx", "moves": [["1234", "pass"]] * 501}), 413, "500"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests_get_their_cause(address, path, body, status, cause):
    answer = request(address, f"/api/{path}", body)
    assert answer.status == status
    assert cause in json.loads(answer.body)["error"]


@pytest.mark.parametrize("route", ["position", "advice", "review"])
def test_a_name_may_hold_anything(address, route):
    game = r'{"game": "levelx", "players": ["\ud800", "\u0000<"], "moves": [["1234", "pass"]]}'
    assert request(address, f"/api/{route}", game).status == 200


@pytest.fixture
def arrived(monkeypatch):
    """Released once for each request that joins a queue."""
    arrived, run = threading.Semaphore(0), Lane.run

    def announced_run(*arguments):
        arrived.release()
        return run(*arguments)

    monkeypatch.setattr(Lane, "run", announced_run)
    return arrived


@contextmanager
def served_here(host="127.0.0.1"):
    """The port of a server in this process, whose parts a test can replace, and spare threads."""
    running = uvicorn.Server(uvicorn.Config(app.make_app([], 0), log_config=None))
    with server._listen(host, 0) as listener, ThreadPoolExecutor(8) as pool:
        pool.submit(running.run, [listener])
        try:
            yield listener.getsockname()[1], pool
        finally:
            running.should_exit = True


@pytest.mark.parametrize("slow", ["advice?draw=1-2-3&deep=1", "review", "review?deep=1"])
def test_quick_answers_come_while_six_players_wait_for_slow_ones(monkeypatch, arrived, slow):
    release, answer = threading.Event(), api.Request.answer

    def held_answer(question, *arguments, **search):
        if question.is_deep or question.is_review:
            assert release.wait(PATIENCE_SECONDS)
        return answer(question, *arguments, **search)

    monkeypatch.setattr(api.Request, "answer", held_answer)
    with served_here() as (port, pool):
        url = f"http://127.0.0.1:{port}"
        try:
            waiting = [pool.submit(request, url, f"/api/{slow}", "{}") for _ in range(6)]
            assert all(arrived.acquire(timeout=PATIENCE_SECONDS) for _ in waiting)
            for path in ("/api/advice?draw=9-6-5", "/api/position"):
                assert request(url, path, "{}").status == 200
            assert not any(each.done() for each in waiting)
        finally:
            release.set()
        assert [each.result().status for each in waiting] == [200] * 6


@pytest.mark.parametrize(("share_of_limit", "status"), [(0.9, 200), (1.1, 503)])
def test_a_review_is_timed_from_when_its_turn_comes(monkeypatch, arrived, share_of_limit, status):
    clock = [0]

    def long_review(_question, progress, **_search):
        if not clock[0]:  # the first lasts until the others are in the queue
            assert all(arrived.acquire(timeout=PATIENCE_SECONDS) for _ in range(3))
        clock[0] += share_of_limit * app.MAX_REVIEW_SECONDS
        progress(1, 2)
        return {}

    monkeypatch.setattr(app, "monotonic", lambda: clock[0])
    monkeypatch.setattr(api.Request, "answer", long_review)
    with served_here() as (port, pool):
        ask = partial(request, f"http://127.0.0.1:{port}", "/api/review?deep=1")
        assert [each.status for each in pool.map(ask, ["{}"] * 3)] == [status] * 3


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
@only_on_linux("answers on 127.0.0.2")
def test_an_ipv6_socket_admits_the_ipv4_address_that_was_reached():
    with served_here("::ffff:127.0.0.2") as (port, _):  # as "::" is reached, but on loopback alone
        assert request(f"http://127.0.0.2:{port}", "/").status == 200
        assert request(f"http://127.0.0.2:{port}", "/", Host="127.0.0.3").status == 403


def test_connections_send_without_delay():
    with server._listen("127.0.0.1", 0) as listener:
        client = socket.create_connection(listener.getsockname())
        with client, listener.accept()[0] as connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_lane_drops_abandoned_jobs_and_turns_away_a_crowd():
    done, outcomes = [], {}

    async def ask(lane, name):
        async def is_disconnected():
            return name == "gone"

        try:
            await lane.run(
                SimpleNamespace(is_disconnected=is_disconnected), lambda: done.append(name)
            )
        except (ClientDisconnect, HTTPException) as error:
            outcomes[name] = type(error)

    async def crowd():
        lane = Lane(width=1, room=3)
        async with anyio.create_task_group() as group:
            for name in ("first", "gone", "third", "too many"):
                group.start_soon(ask, lane, name)
        await ask(lane, "later")

    with ThreadPoolExecutor(1) as pool:
        pool.submit(anyio.run, crowd).result()
    assert done == ["first", "third", "later"]
    assert outcomes == {"gone": ClientDisconnect, "too many": HTTPException}


def test_opening_it_to_a_network_tells_how_to_reach_it_and_who_can(monkeypatch):
    monkeypatch.setattr(server, "_own_addresses", lambda: ["192.0.2.7"])
    text = "\n".join(server.greeting("0.0.0.0", 8044))
    assert "http://192.0.2.7:8044/" in text and "anyone on that network" in text


@signals("SIGINT", "SIGTERM", "SIGHUP")
def test_a_signal_ends_it_quietly_whatever_is_under_way(spawn, name):
    process = spawn("serve", "--no-browser", "--port=0", "--time=10", text=True, **hearing(name))
    url = process.stdout.readline().split()[2]
    with ExitStack() as stack:
        for missing_bytes in [1] + [0] * 20:  # half a request, and minutes of searching
            connection = stack.enter_context(closing(HTTPConnection(urlsplit(url).netloc)))
            length = {"Content-Length": 2 + missing_bytes}
            connection.request("POST", "/api/advice?draw=1-2-3&deep=1", "{}", length)
        assert request(url, "/api/advice?draw=1-2-3", "{}").status == 200
        send(process, name)
        assert process.wait(PATIENCE_SECONDS) == status_after(name)
    assert process.stderr.read() == "interrupted\n"


def test_it_says_why_it_cannot_start(cli, address, monkeypatch):
    for flags, cause in [
        (("--port", urlsplit(address).port), "another --port"),
        (("--time", "nan"), "0 to 10"),
    ]:
        failed = cli("serve", "--no-browser", *flags)
        assert failed.status == 2 and cause in failed.err
    monkeypatch.delitem(sys.modules, "limitx_cli.web.server")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert "'.[web]'" in cli("serve").err

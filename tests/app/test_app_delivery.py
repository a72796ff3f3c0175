"""How the app reaches a phone, stays there, and is replaced by a newer one."""

import base64
import hashlib
import json
import re
import shutil
import threading

import pytest

import limitx
from hosting import (
    ask,
    built_app,
    cut_off,
    open_app,
    outcome,
    reach_engine,
    wait_until,
    wait_until_stored,
)
from player import ChromiumPlayer

EASY = '{"game": "easy"}'
# The page would hear nothing more, which these tests do not mind.
LISTEN = "engine.watch((status) => (self.heard ??= []).push(status))"
VERSION_IN_USE = "document.querySelector('script[type=module]').src.split('/').at(-2)"
WORKS = ("Pyodide", "Python", "lazy_loader", "fsrs", "stackframe", "MiniLZ4")
OPEN_CACHES = "async (names) => { for (const name of names) await caches.open(name); }"
NEXT = "0123456789ab"


def networks(paths):
    names = [path.removeprefix("engine/").rpartition("-")[0] for path in paths]
    return [name for name in names if name.removesuffix("-fast") in limitx.GAMES]


def gives_every_hint(page):
    return all(ask(page, "advice", json.dumps({"game": name}))["values"] for name in limitx.GAMES)


@pytest.fixture
def next_release(tmp_path):
    """The app as another version, in which Level X's network has another name."""
    folder = shutil.copytree(built_app(), tmp_path / "next")
    version = next(folder.glob("*/main.js")).parent.name
    network = next(folder.glob("engine/levelx-*"))
    (folder / version).rename(folder / NEXT)
    network.rename(network.with_name("levelx-next.bin"))
    script, parts = folder / "service-worker.js", folder / NEXT / "core/parts.js"
    for file in (folder / "index.html", folder / "release.json", script, parts):
        text = file.read_text().replace(version, NEXT).replace(network.name, "levelx-next.bin")
        file.write_text(text)
    hashed = (
        f'/parts.js": "{base64.b64encode(hashlib.sha256(parts.read_bytes()).digest()).decode()}'
    )
    script.write_text(re.sub(r'/parts.js": "[^"]*', hashed, script.read_text()))
    return folder


def come_back(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_the_whole_app_is_within_11_megabytes():
    assert sum(path.stat().st_size for path in built_app().rglob("*")) <= 11e6


def test_one_visit_is_enough_for_every_game_offline(phone, host):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    page = open_app(phone, host.url)
    wait_until_stored(page)
    page.close()
    cut_off(phone, host)
    for address in ("?from=home#anything", "index.html"):
        assert gives_every_hint(open_app(phone, host.url + address))
    assert asked and all(url.startswith((host.url, "blob:", "data:")) for url in asked)
    large = [path for path in host.asked if path.startswith("engine/")]
    assert host.sent_bytes <= 11e6
    assert len(large) == len(set(large))
    assert sorted(networks(large)) == sorted([*limitx.GAMES, "easy-fast", "limit-fast"])


def test_it_can_be_installed_and_carries_its_licences(phone, host):
    page = open_app(phone, host.url)
    wait_until_stored(page)
    errors = phone.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in errors["installabilityErrors"]} <= {"in-incognito"}
    cut_off(phone, host)
    licences = page.evaluate("async () => (await fetch('licences.txt')).text()")
    assert all(f"== {name} ==" in licences for name in WORKS)


def test_a_network_comes_when_it_is_needed_and_holds_nothing_else_up(app_browser, host):
    sent = threading.Event()
    host.alter = lambda path, contents: (networks([path]) and sent.wait(60), contents)[1]
    with app_browser.new_context(service_workers="block") as context:
        page = open_app(context, host.url)
        ask(page, "position", EASY)
        page.evaluate(LISTEN)
        page.evaluate("(file) => void (self.advice = askEngine('advice', {}, file))", EASY)
        wait_until(page, "heard.at(-1).loading")
        assert ask(page, "position", EASY, held="1-2-3")["draw"] == "1-2-3"
        sent.set()
        assert page.evaluate("advice")["values"]
        *loading, done = [status["loading"] for status in page.evaluate("heard")]
    fractions = [bar["fraction"] for bar in loading if bar]
    assert fractions == sorted(fractions) and (fractions[0], fractions[-1], done) == (0, 1, None)
    assert networks(host.asked).count("easy") == 1


@pytest.mark.parametrize(
    ("part", "damage"),
    [
        ("engine/pyodide", None),
        ("engine/easy", b"<p>Sign in to this network"),
        ("/worker.js", None),
    ],
    ids=["no Python", "a wrong network", "no worker"],
)
def test_a_failed_download_is_reported_and_can_be_tried_again(phone, host, part, damage):
    host.max_age = 0
    host.alter = lambda path, contents: damage if part in path else contents
    page = open_app(phone, host.url)
    kind, message = outcome(page, "advice", EASY)
    assert kind == "Silence" and "Your game is safe" in message
    host.alter = lambda path, contents: contents
    assert ask(page, "advice", EASY)["values"]
    wait_until(page, "dispatchEvent(new Event('online')) && navigator.serviceWorker.controller")


def test_a_new_version_takes_over_with_the_games_and_mixes_no_files(phone, host, next_release):
    page = open_app(phone, host.url)
    wait_until_stored(page)
    old, player = page.evaluate(VERSION_IN_USE), ChromiumPlayer(page)
    player.start("easy")
    player.type("1-2-3 C3")
    host.folder, host.asked = next_release, []
    come_back(page)
    player.shows("#message", "A new version is ready")
    page.evaluate(LISTEN)
    assert [path for path in host.asked if path.startswith("engine/")] == ["engine/levelx-next.bin"]

    cut_off(phone, host)
    asked = []
    second = phone.new_page()
    second.on("request", lambda request: asked.append(request.url))
    second.goto(host.url)
    reach_engine(second)
    assert gives_every_hint(second) and second.evaluate(VERSION_IN_USE) == NEXT
    assert asked and not any(old in url for url in asked)
    outcome(page, "no such route", EASY)  # so that the old page needs all its files again
    assert gives_every_hint(page)

    with page.expect_navigation():
        page.evaluate("heard[0].notice.action.run()")
    assert page.evaluate(VERSION_IN_USE) == NEXT
    player.settle()
    player.type("9-7-8 A1")
    assert player.game().history == (("1-2-3", "C3"), ("9-7-8", "A1"))
    second.reload()
    wait_until(second, "(await caches.keys()).length === 1")
    assert second.evaluate("caches.keys()") == [f"limitx {host.url}{NEXT}/"]


def test_a_version_that_is_half_published_is_not_taken(phone, host, next_release):
    page = open_app(phone, host.url)
    wait_until_stored(page)
    old = page.evaluate(VERSION_IN_USE)
    (next_release / NEXT / "core/worker.js").write_text("// cut short")
    host.folder = next_release
    page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        registration.onupdatefound = () => (self.newcomer = registration.installing);
    }""")
    come_back(page)
    wait_until(page, "self.newcomer?.state === 'redundant'")
    cut_off(phone, host)
    again = open_app(phone, host.url)
    assert again.evaluate(VERSION_IN_USE) == old and gives_every_hint(again)


def test_only_the_stores_of_older_versions_are_deleted(phone, host):
    page = phone.new_page()
    page.goto(host.url + "icon-192.png")
    others = ["photos", f"limitx {host.url}beta/{NEXT}/"]
    stale, newer = (f"limitx {host.url}{version}/" for version in ("0" * 12, NEXT))
    page.evaluate(OPEN_CACHES, [*others, stale])
    page.goto(host.url)
    wait_until_stored(page)
    others.append(newer)
    page.evaluate(OPEN_CACHES, [newer])
    page.reload()
    wait_until(page, f"!(await caches.has({stale!r}))")
    assert set(others) < set(page.evaluate("caches.keys()"))


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_a_visit_refills_what_another_site_has_cleared(phone, host, next_release, has_moved_on):
    page = open_app(phone, host.url)
    wait_until_stored(page)
    page.evaluate("async () => Promise.all((await caches.keys()).map((n) => caches.delete(n)))")
    page.close()
    host.folder = next_release if has_moved_on else host.folder
    wait_until_stored(open_app(phone, host.url))
    cut_off(phone, host)
    assert gives_every_hint(open_app(phone, host.url))


def test_an_icon_that_the_host_alters_does_no_harm(phone, host):
    host.alter = lambda path, contents: contents + b"\0" if path.endswith(".png") else contents
    page = open_app(phone, host.url)
    wait_until_stored(page)
    cut_off(phone, host)
    assert ask(open_app(phone, host.url), "position", EASY)["name"] == "easy"


@pytest.mark.parametrize(
    ("missing", "said"), [("/main.js", "load the page again"), ("engine/limit", "Not ready")]
)
def test_the_front_door_says_when_a_first_visit_was_cut(phone, host, missing, said):
    host.alter = lambda path, contents: None if missing in path else contents
    page = phone.new_page()
    page.goto(host.url)
    wait_until(page, f"document.getElementById('readiness').textContent.includes({said!r})")
    assert "Hints at my table" in page.inner_text("body")


def test_the_worker_learns_the_touch_points_by_which_pyodide_tells_an_ipad(phone, host):
    phone.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})")
    page = open_app(phone, host.url)
    ask(page, "position", EASY)
    assert page.workers[0].evaluate("navigator.maxTouchPoints") == 5

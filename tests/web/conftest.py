"""Fixtures that put a player in front of the page."""

import os

import pytest

from browsing import (
    PHONE,
    chromium,
    find_chromium,
    find_firefox,
    find_webkit,
    firefox,
    serving,
    webkit,
)
from player import ChromiumPlayer, DrivenPlayer

_FORGET = """() => new Promise((done) => {
    localStorage.clear();
    localStorage.setItem("limitx.warned", "true");
    indexedDB.deleteDatabase("limitx").onsuccess = () => done();
})"""


def _require(found, missing):
    if not found:
        missing += "; scripts/install-browsers installs it"
        (pytest.fail if os.environ.get("LIMITX_REQUIRE_BROWSER") else pytest.skip)(missing)


@pytest.fixture(scope="module")
def browser():
    _require(
        find_chromium(bare=True), "the page's tests need Chromium, or its path in LIMITX_CHROMIUM"
    )
    with chromium(bare=True) as started:
        yield started


@pytest.fixture(scope="session")
def webkit_driver():
    _require(find_webkit(), "this test needs WebKitGTK's driver and Xvfb")
    with webkit() as started:
        yield started


@pytest.fixture(scope="session")
def firefox_driver():
    _require(find_firefox(), "this test needs Firefox ESR and geckodriver")
    with firefox() as started:
        yield started


@pytest.fixture(scope="session")
def address():
    with serving("--time", "0") as url:
        yield url


@pytest.fixture
def visit(browser, address):
    """Opens the page in Chromium. No script may fail, and nothing may come from elsewhere."""
    contexts, faults = [], []

    def open_page(size=PHONE, url=address, beside=None, script=None, **options):
        """In a new profile, or in another tab `beside` a player. `script` runs before the page."""
        if not beside:
            contexts.append(browser.new_context(viewport=size, **options))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        own = (url.partition("#")[0], "data:", "blob:")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        if script:
            page.add_init_script(script)
        visitor = ChromiumPlayer(page)
        visitor.go(url)
        return visitor

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def player(request, address):
    """On a phone that has stored no game; in Chromium, unless the test asks for others."""
    if getattr(request, "param", "chromium") == "chromium":
        return request.getfixturevalue("visit")()
    visitor = DrivenPlayer(request.getfixturevalue(f"{request.param}_driver"))
    visitor.driver.get(address + "icon.svg")
    visitor.run(_FORGET)
    visitor.go(address)
    visitor.resize(PHONE)
    return visitor

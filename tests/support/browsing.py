"""Starting `limitx serve` and the browsers, for the tests and for scripts/screenshot."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_SECONDS = 60  # only ever used up by a failure

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


def find_chromium(bare=False):
    """The `bare` one is the same engine without a browser round it, and a third quicker."""
    names = [os.environ.get("LIMITX_CHROMIUM", ""), *["chromium-headless-shell"] * bare]
    names += ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(bare=False):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(bare), args=_QUIET)


def find_webkit():
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


@contextmanager
def webkit():
    """Selenium's driver of WebKitGTK, which needs a display, so it gets one of its own."""
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            software = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
            service = WebKitGTKService(find_webkit(), env=os.environ | display | software)
            with WebKitGTK(options=WebKitGTKOptions(), service=service) as driver:
                driver.set_script_timeout(2 * PATIENCE_SECONDS)
                yield driver
        finally:
            screen.terminate()


def find_firefox():
    """Its driver, which scripts/install-browsers puts among the user's caches."""
    caches = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    own = shutil.which("geckodriver", path=caches / "limitx-geckodriver" / "bin")
    return shutil.which("firefox-esr") and (shutil.which("geckodriver") or own)


@contextmanager
def firefox():
    from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

    options = FirefoxOptions()
    options.binary_location = os.path.realpath(shutil.which("firefox-esr"))
    options.add_argument("-headless")
    with Firefox(options=options, service=FirefoxService(find_firefox())) as driver:
        driver.set_script_timeout(2 * PATIENCE_SECONDS)
        yield driver


@contextmanager
def serving(*flags, port=0, cwd=None):
    """The address of a server on loopback, which must have had no complaint when it is stopped."""
    command = [sys.executable, "-m", "limitx_cli", "serve", "--no-browser", "--port", str(port)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, *flags], cwd=cwd, **pipes) as server:
        try:
            if address := re.search(r"http://\S+", server.stdout.readline()):
                yield address[0]
        finally:
            server.kill()
        complaints = server.stderr.read()
        assert address and not complaints, complaints

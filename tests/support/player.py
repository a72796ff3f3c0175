"""Someone at the page, in Chromium, WebKit or Firefox."""

import json
import math
import time
from contextlib import contextmanager

import pytest

import limitx
from browsing import PATIENCE_SECONDS

SETTLING_SECONDS = 0.45  # a little longer than the page voids a tap on the same spot
FINGER_PX = 50

in_both_browsers = pytest.mark.parametrize("player", ["chromium", "webkit"], indirect=True)
in_all_browsers = pytest.mark.parametrize(
    "player", ["chromium", "webkit", "firefox"], indirect=True
)

_UNTIL = f"""async (holds, what) => {{
    const deadline = Date.now() + {PATIENCE_SECONDS * 1000};
    while (!holds()) {{
        if (Date.now() > deadline) throw new Error(`waited in vain for ${{what}}`);
        await new Promise((wake) => setTimeout(wake, 10));
    }}
}}"""
_FIND = """(selector) => document.querySelector(`dialog[open] :is(${selector})`)
    ?? document.querySelector(`:is(main:not([hidden]), #low-notices) :is(${selector})`)"""
_SETTLE = f"""(selector) => ({_UNTIL})(
    () => document.body.getAttribute("aria-busy") === "false" && ({_FIND})(selector), selector)"""
_MIDDLE = f"""async (selector) => {{
    await ({_UNTIL})(() => ({_FIND})(selector), selector);
    const element = ({_FIND})(selector);
    element.scrollIntoView({{block: "nearest"}});
    const {{x, y, width, height}} = element.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
}}"""
_CLICK_EACH = f"""async (selectors) => {{
    for (const selector of selectors) {{
        await ({_SETTLE})(`:is(${{selector}}):not(:disabled)`);
        ({_FIND})(selector).dispatchEvent(new MouseEvent("click", {{bubbles: true}}));
        await new Promise((wake) => setTimeout(wake));
    }}
    await ({_SETTLE})("*");
}}"""
_STORED = """(shelf) => new Promise((resolve) => {
    indexedDB.open("limitx").onsuccess = ({target: {result: database}}) => {
        database.transaction(shelf).objectStore(shelf).getAll().onsuccess = ({target}) => {
            database.close();
            resolve(JSON.stringify(target.result));
        };
    };
})"""
_FILL_IN = """async (fields) => {
    for (const [selector, value] of fields) {
        const field = document.querySelector(selector);
        field[field.type === "checkbox" ? "checked" : "value"] = value;
        for (const name of ["input", "change"]) field.dispatchEvent(new Event(name));
        await new Promise((wake) => setTimeout(wake));
    }
}"""
_UPLOAD = """(bytes) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([Uint8Array.from(bytes)], "mine.json"));
    const field = document.getElementById("upload");
    field.files = chosen.files;
    field.dispatchEvent(new Event("change"));
}"""
_DATE_TAPS = """(delay) => {
    const value = performance.now() + delay;
    Object.defineProperty(MouseEvent.prototype, "timeStamp", {value, configurable: true});
}"""
# Requests whose address matches wait until they are released. Meanwhile the page's clock for
# time-outs runs `haste` times as fast.
_HOLD = """([pattern, haste]) => {
    const {fetch, setInterval} = window;
    const held = (window.held = []);
    window.fetch = (url, options) => RegExp(pattern).test(url)
        ? new Promise((wake) => held.push(wake)).then(() => fetch(url, options))
        : fetch(url, options);
    window.setInterval = (tick, delay) => setInterval(tick, delay / haste);
    window.release = () => {
        Object.assign(window, {fetch, setInterval});
        held.forEach((wake) => wake());
    };
}"""


def control(action, value=""):
    key = f"{action}:{value}" if value != "" else action
    return f':is([data-key="{key}"], [data-does="{key}"])'


def stripes(draw):
    return [f"{way}:{number}" for way, number in enumerate(draw.split("-"))]


class Player:
    """Each action waits until the page has dealt with it. A subclass drives one browser."""

    _last_spot = (-FINGER_PX, -FINGER_PX)

    def settle(self, selector="*"):
        self.run(f"async (selector) => {{ await ({_SETTLE})(selector); }}", selector)

    def until(self, condition):
        self.run(f"(what) => ({_UNTIL})(() => {condition}, what)", condition)

    def shows(self, selector, text):
        self.until(f"document.querySelector({selector!r})?.textContent.includes({text!r})")

    def aim(self, selector):
        """The middle of an element, after the pause that a person makes between two taps there."""
        spot = self.run(_MIDDLE, selector)
        if math.dist(spot, self._last_spot) < FINGER_PX:
            time.sleep(SETTLING_SECONDS)
        self._last_spot = spot
        return spot

    def touch(self, selector):
        """A real click: whatever covers the element takes it. It does not wait for the engine."""
        self.click(self.aim(selector))

    def tap(self, action, value=""):
        self.touch(control(action, value))
        self.settle()

    def double_tap(self, action, value, gap_ms):
        spot = self.aim(control(action, value))
        with self.tapping_after(gap_ms):
            self.click(spot)
            time.sleep(gap_ms / 1000)
            self.click(spot)
        self.settle()

    @contextmanager
    def tapping_after(self, delay_ms):
        """Dates each tap that long from now, however late a busy machine delivers it."""
        self.run(_DATE_TAPS, delay_ms)
        yield
        self.run("() => delete MouseEvent.prototype.timeStamp")

    def hurry(self, *selectors):
        """Clicks from within the page, which costs far less than moving a mouse."""
        self.run(_CLICK_EACH, selectors)

    def type(self, text):
        self.press(*text, "Enter")
        self.settle()

    def menu(self, action, value=""):
        self.hurry(control("menu"), control(action, value))

    def visit(self, path, selector="*"):
        """Goes to a screen."""
        self.run(
            "(path) => new Promise((wake) => setTimeout(wake, 20, location.hash = path))", path
        )
        self.settle(selector)

    def fill(self, fields):
        self.run(_FILL_IN, list(map(list, fields.items())))

    def fill_in(self, name, mode="table", seed="", names=(), seats=0, **more):
        """The form for a new game. `more` are further fields, by their ids."""
        self.visit("help")
        self.visit(f"new/{'practice' if mode == 'practice' else 'table'}", "#start")
        self.hurry(control("game", name))
        fields = {"#seats": max(seats, len(names), 1 + (name == "levelx"))}
        fields |= {f"#names :nth-child({seat})": each for seat, each in enumerate(names, 1)}
        fields |= {"#seed": str(seed)} if mode == "practice" else {"#under-way": mode == "setup"}
        self.fill(fields | {f"#{key}": value for key, value in more.items()})

    def start(self, *choices, **named):
        self.fill_in(*choices, **named)
        self.touch("#start")
        self.settle("#dock")

    def upload(self, contents):
        if isinstance(contents, limitx.Game):
            contents = limitx.dumps(contents).encode()
        self.run(_UPLOAD, list(contents))
        self.until("!document.getElementById('upload').value")
        self.settle()

    def name_tile(self, draw):
        for stripe in stripes(draw):
            self.tap("pick", stripe)

    def hold(self, pattern="", haste=1):
        self.run(_HOLD, [pattern, haste])

    def release(self):
        self.run("() => window.release()")

    def all_stored(self, shelf="games"):
        return json.loads(self.run(_STORED, shelf))

    def stored(self):
        """The record of the game on the screen."""
        game_id = self.run("() => location.hash.split('/')[1]")
        return next(each for each in self.all_stored() if "id" in each and each["id"] == game_id)

    def game(self):
        """Without the time at which it was started, and the hints that were seen."""
        contents = json.loads(self.stored()["file"])
        return limitx.from_dict(contents | {"started": None, "help": None})

    def each(self, selector, expression="element.textContent"):
        elements = "[...document.querySelectorAll(selector)]"
        return self.run(f"(selector) => {elements}.map((element) => {expression})", selector)

    def text(self, selector):
        return " ".join(self.each(selector))

    def count(self, selector):
        return len(self.each(selector, "0"))

    def boxes(self, selector):
        return self.each(selector, "element.getBoundingClientRect().toJSON()")


class ChromiumPlayer(Player):
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE_SECONDS * 1000)

    def run(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def go(self, url):
        self.page.goto(url)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def resize(self, size):
        self.page.set_viewport_size(size)

    def click(self, spot):
        self.page.mouse.click(*spot)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def download(self, *selectors):
        with self.page.expect_download() as download:
            self.hurry(*selectors or (control("menu"), control("download")))
        return download.value.path().read_bytes()


class DrivenPlayer(Player):
    """In WebKit or Firefox, by Selenium."""

    def __init__(self, driver):
        self.driver = driver
        self._bars = driver.get_window_size()["height"] - self.run("() => innerHeight")

    def run(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def go(self, url):
        self.driver.get(url)
        self.settle()

    def reload(self):
        self.driver.refresh()
        self.settle()

    def resize(self, size):
        """Gives the page that size, whatever the window's own bars take."""
        self.driver.set_window_size(size["width"], size["height"] + self._bars)
        self.until(f"innerHeight === {size['height']}")

    def click(self, spot):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*spot).click()
        actions.perform()

    def press(self, *keys):
        from selenium.webdriver import ActionChains, Keys

        codes = [
            key if len(key) == 1 else getattr(Keys, key.upper().replace("ENTER", "RETURN"))
            for key in keys
        ]
        ActionChains(self.driver).send_keys(*codes).perform()

"""Every screen of the page fits small phones, upright and sideways, and a low laptop."""

from itertools import combinations

import limitx
from player import in_both_browsers
from positions import EXAMPLES
from screens import SIZES, tour

_MEASURE = """async () => {
    for (const _ of ["lay out", "redraw"]) await new Promise(requestAnimationFrame);
    const within = document.querySelector("dialog[open]") ?? document;
    const all = (selector) => [...within.querySelectorAll(selector)]
        .filter((element) => element.getClientRects().length);
    const boxes = (selector) => all(selector).map((each) => each.getBoundingClientRect().toJSON());
    const drawnSize = (text) => parseFloat(getComputedStyle(text).fontSize)
        * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b);
    return {
        screen: [document.documentElement.clientWidth, innerHeight],
        parts: boxes(`#bar :is(a, button), #board :is(.boards, .row, .holdings), #status, .held,
            #prompt > :is(a, button), .numbers button, .faces button, .tray, .moves,
            #choices > .buttons, #door nav a`),
        board: boxes("#board"),
        notice: boxes(".notice"),
        lists: all(".moves").map((list) => [list.clientHeight,
            list.querySelector(".move, li")?.offsetHeight ?? 0]),
        numbers: all("#board :is(.number, .value)").map(drawnSize),
        cut: [document.documentElement, within, ...all(`.effects, .move, #bar h1, #dock, #status,
            #status small, .card, .button, .contents button, .verdict, .history button`)]
            .filter((each) => each.scrollWidth > each.clientWidth + 1
                || (each.matches?.(".effects, .move") && each.scrollHeight > each.clientHeight + 1))
            .map((each) => each.textContent.slice(0, 40)),
    };
}"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down) > 1


def faults(player, screen):
    found = player.run(_MEASURE)
    (width, height), parts = found["screen"], found["parts"]
    place = f"{screen}, at {width}x{height}"
    for box in parts:
        if min(box["left"], box["top"], width - box["right"], height - box["bottom"]) < -1:
            yield place, "off the screen", box
    for pair in [*combinations(parts, 2), *zip(found["notice"], found["board"], strict=False)]:
        if overlap(*pair):
            yield place, "overlap", pair
    if any(room < 2 * row for room, row in found["lists"]):
        yield place, "a list of under two rows", found["lists"]
    if any(size < (10 if height >= 640 else 9.5) for size in found["numbers"]):
        yield place, "small numbers", min(found["numbers"])
    if found["cut"]:
        yield place, "cut off", found["cut"]


@in_both_browsers
def test_every_screen_fits(player, request):
    # WebKitGTK's window cannot be as narrow as an upright phone.
    narrowest = 640 if request.node.callspec.id == "webkit" else 0
    found = []
    for screen in tour(player):
        for size in SIZES:
            if size["width"] >= narrowest:
                player.resize(size)
                found += faults(player, screen)
    assert not found


@in_both_browsers
def test_no_cell_moves_during_a_turn(player):
    player.upload(limitx.load(EXAMPLES / "board.json"))
    before = player.boxes("#board .cell .ring")
    for entry in ("12-11-10", "B1", "B2"):  # the second is refused
        player.type(entry)
        assert player.boxes("#board .cell .ring") == before


def test_the_theme_follows_the_system(visit):
    def brightness(theme, part):
        [colour] = visit(color_scheme=theme).each("html", f"getComputedStyle(element).{part}")
        return sum(map(int, colour.strip("rgb()").split(","))) / (3 * 255)

    assert brightness("dark", "backgroundColor") < 0.2 < 0.8 < brightness("dark", "color")
    assert brightness("light", "color") < 0.2 < 0.8 < brightness("light", "backgroundColor")

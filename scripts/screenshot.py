"""Photographs the page: four phones for the manual, or every screen at every size."""

import sys
from base64 import b64encode
from collections import defaultdict
from itertools import product
from pathlib import Path

from browsing import PHONE, chromium, serving
from player import ChromiumPlayer
from screens import SIZES, tour

FOR_THE_MANUAL = ("front door", "Limit, a hint", "Easy, a mistake", "Level X, a hint")
GAP = 12
SHEET_WIDTH = 2800


def photograph(player, size, theme):
    player.resize(size)
    player.page.mouse.move(0, 0)
    player.page.emulate_media(color_scheme=theme)
    player.run("() => { document.activeElement.blur(); scrollTo(0, 0); }")
    player.run("() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    return player.page.screenshot()


def save_sheet(browser, pictures, path):
    images = "".join(
        f'<img src="data:image/png;base64,{b64encode(picture).decode()}" '
        'style="border-radius: 14px; border: 1px solid #888">'
        for picture in pictures
    )
    style = f"display: flex; flex-wrap: wrap; width: max-content; max-width: {SHEET_WIDTH}px"
    sheet = browser.new_page()
    sheet.set_content(f'<div style="{style}; gap: {GAP}px">{images}</div>')
    sheet.locator("div").screenshot(path=path, omit_background=True)


target = Path(sys.argv[1])
with serving(*["--time", "0"] * target.is_dir()) as url, chromium() as browser:
    player = ChromiumPlayer(browser.new_page(viewport=PHONE))
    player.go(url)
    sheets = defaultdict(list)
    for screen in tour(player):
        if target.is_dir():
            for size, theme in product(SIZES, ("light", "dark")):
                name = f"{size['width']}x{size['height']}-{theme}.png"
                sheets[target / name].append(photograph(player, size, theme))
        elif screen in FOR_THE_MANUAL:
            sheets[target].append(photograph(player, PHONE, "light"))
            if screen == FOR_THE_MANUAL[-1]:
                break
    for path, pictures in sheets.items():
        save_sheet(browser, pictures, path)

"""Photographs the page on three phones, side by side."""

import sys
from base64 import b64encode

from browsing import PHONE, chromium, serving
from positions import EXAMPLES

SCENES = [("board.json", None), ("board.json", "12-11-10"), ("levelx.json", "1,1,3,4")]
GAP = 16


def photograph(browser, url, example, draw):
    page = browser.new_context(viewport=PHONE).new_page()
    page.goto(url)
    page.keyboard.press("Escape")
    page.set_input_files("#upload", EXAMPLES / example)
    page.wait_for_selector("[data-action=pick]")
    if draw:
        page.fill("#entry", draw)
        page.keyboard.press("Enter")
        page.wait_for_selector("#status:not(.thinking) small")
        page.locator("#entry").blur()
    else:
        page.click('[data-value="0:12"]')
        page.click('[data-value="1:11"]')
        page.wait_for_selector(".figures :text('…')", state="detached")
    return b64encode(page.screenshot()).decode()


with serving() as url, chromium() as browser:
    pictures = "".join(
        f'<img src="data:image/png;base64,{photograph(browser, url, *scene)}" '
        'style="border-radius: 14px; border: 1px solid #888">'
        for scene in SCENES
    )
    sheet = browser.new_page(device_scale_factor=1)
    sheet.set_content(
        f'<div style="display: flex; width: max-content; gap: {GAP}px">{pictures}</div>'
    )
    sheet.locator("div").screenshot(path=sys.argv[1], omit_background=True)

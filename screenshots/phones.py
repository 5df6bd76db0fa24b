"""Photograph the shared page in Chromium: `python -m screenshots.phones`. It needs the `browser` extra."""

import base64
import os
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page

from screenshots.browser import PHONE, TV, chromium, device
from screenshots.make import AT_THE_BRIDGE
from tracker.share.addresses import Address
from tracker.share.panel import SharePanel
from tracker.ui.stack import ScreenStack

HERE = Path(__file__).parent
_GAP = 24
_ON_THE_FIELD = (
    "zones Bank Bridge Tollhouse",
    "set Vesper,Oren at=Bank",
    "set Isolde,Tamsin,Ogre,hound at=Bridge",
    "set goblin* at=Tollhouse",
)


def photograph(browser: Browser) -> None:
    stack = ScreenStack()
    stack.open(fight := AT_THE_BRIDGE(stack))
    link = SharePanel(fight, Address("127.0.0.1", 0)).server.link

    def settled(page: Page) -> bytes:
        for _ in range(20):
            stack.run_posted()
            page.wait_for_timeout(20)
        return page.screenshot()

    def seated(page: Page, hero: str) -> Page:
        page.get_by_role("button", name=hero).click()
        settled(page)
        return page

    for command in ("next", "option players-roll=on"):
        fight.save.run(command)
    watching, oren = device(browser, link), seated(device(browser, link, scheme="light"), "Oren")
    oren.get_by_text("Guiding Bolt", exact=True).first.click()
    oren.get_by_label("Ogre").locator("visible=true").check()
    oren.get_by_label("Total").locator("visible=true").fill("19")
    shots = [settled(watching), settled(oren)]
    vesper = seated(device(browser, link), "Vesper")
    fight.run("save Vesper dex 12 6d6 fire half")
    shots.append(settled(vesper))
    side_by_side(browser, shots, HERE / "phones.png")

    for command in _ON_THE_FIELD:
        fight.save.run(command)
    (HERE / "tv.png").write_bytes(settled(device(browser, link, TV)))
    stack.quit()


def side_by_side(browser: Browser, shots: list[bytes], path: Path) -> None:
    page = browser.new_page(viewport={"width": len(shots) * (PHONE[0] + _GAP) - _GAP, "height": PHONE[1]})
    images = (
        f'<img style="border-radius:24px" src="data:image/png;base64,{base64.b64encode(shot).decode()}">'
        for shot in shots
    )
    page.set_content(f'<body style="margin:0;display:flex;gap:{_GAP}px">{"".join(images)}')
    page.screenshot(path=path, omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ["AFFRAY_HOME"] = home
        photograph(browser)

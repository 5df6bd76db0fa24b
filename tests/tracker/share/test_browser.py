"""Three phones in headless Chromium, and the real screen in a pseudo-terminal."""

import re
import time

import pytest

from saves.live_game import LiveGame
from saves.load import load_game
from tests.keyboard import Terminal

pytest.importorskip("playwright", reason='the browser tests need Chromium and pip install ".[browser]"')
from playwright.sync_api import expect

from screenshots.browser import CHROMIUM, chromium, device

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need chromium on the PATH")
expect.set_options(timeout=30_000)
HEROES = ("Aria", "Bron", "Cass")


@pytest.fixture(scope="module")
def phones():
    with chromium() as browser:
        yield [device(browser, "about:blank") for _ in HEROES]


class Evening:
    def __init__(self, phones, terminal, path):
        self.gm, self._path = terminal, path
        terminal.wait_for("Scan the code")
        self.link = re.search(r"http://127\.0\.0\.1:\d+/[\w-]+/", terminal.text)[0]
        terminal.send("\x1b")
        self.phones, self.faults = phones, []
        for phone, hero in zip(self.phones, HEROES, strict=True):
            phone.on("pageerror", lambda error: self.faults.append(error))
            phone.goto(self.link)
            tap(phone, hero)
        terminal.wait_for("shared with 3")

    @property
    def commands(self):
        return [step.command for step in load_game(self._path).timeline.steps]

    def shows(self, phone, text):
        # The terminal must be read meanwhile, or the program would block on writing to it.
        deadline = time.monotonic() + 30
        while text not in (seen := phone.inner_text("body")):
            assert time.monotonic() < deadline, f"{text!r} never appeared in:\n{seen}\n{self.gm.text}"
            self.gm.read(0.02)

    def roll_initiative(self):
        for phone, total in zip(self.phones[::-1], (3, 6, 9), strict=True):
            phone.get_by_label("Initiative").fill(str(total))
            tap(phone, "Send the total")

    def takes(self, phone):
        self.shows(phone, "With the GM")
        self.gm.wait_for("proposes")
        self.gm.send("]")
        expect(phone.locator("#proposal")).to_be_hidden()


def tap(phone, label):
    phone.locator("button:visible, summary:visible").get_by_text(label, exact=True).dispatch_event("click")


def fill(phone, label, target, **numbers):
    tap(phone, label)
    form = phone.locator("details[open] > form")
    form.get_by_label(target).dispatch_event("click")
    for name, number in numbers.items():
        form.locator(f"[name={name}]").fill(str(number))


@pytest.fixture
def evening(phones, tmp_path, request):
    system, path = request.param, tmp_path / "fight.json"
    hero, foe = ("", "") if system == "hippogryph" else ("hp=20 ac=12", 'hp=90 ac=10 init=-9 attack="Club 1d4"')
    with LiveGame(path, system, seed=1) as save:
        for command in (*(f"pc {name} {hero}" for name in HEROES), f"add Brute {foe}", "option players-roll=on"):
            save.run(command.replace("Club", "Club" if system == "orlandia" else "Club +2"))
    with Terminal(path, "--share", "127.0.0.1:0", size=(80, 24)) as terminal:
        evening = Evening(phones, terminal, path)
        yield evening
    assert evening.faults == []


@pytest.mark.parametrize("evening", ["londolon", "orlandia", "basic"], indirect=True)
def test_a_round_by_initiative(evening):
    gm, (aria, bron, cass) = evening.gm, evening.phones
    gm.send("n")
    evening.roll_initiative()
    evening.shows(bron, "You are next")
    for phone in evening.phones:
        evening.shows(phone, "Your turn")
        fill(phone, "Attack", "Brute", total=17, damage=9)
        if phone is aria:
            # What is half typed outlives a step that redraws the page.
            gm.send("Bd1\r")
            evening.shows(aria, "19/20")
        tap(phone, "Send")
        if phone is bron:
            evening.shows(bron, "With the GM")
            bron.reload()
        evening.takes(phone)
        tap(phone, "End turn")
        evening.takes(phone)
    evening.shows(aria, "Brute's turn")
    gm.send("u")
    evening.shows(cass, "Your turn")
    gm.send("nn")
    if "Orlandia" in gm.text:
        evening.roll_initiative()
    evening.shows(bron, "ROUND 2")
    attacks = [re.sub("targets?=", "", command) for command in evening.commands if ": attack" in command]
    assert attacks == [f"{hero}: attack Brute total=17 damage=9" for hero in HEROES]


@pytest.mark.parametrize("evening", ["hippogryph"], indirect=True)
def test_a_round_by_handing_off(evening):
    gm, (aria, bron, cass) = evening.gm, evening.phones
    gm.send(":start Aria\r")
    for phone, successor in ((aria, "Bron"), (bron, "Cass"), (cass, "Brute")):
        evening.shows(phone, "Your turn")
        fill(phone, "Attack", "Brute", total=-5)
        tap(phone, "Send")
        evening.takes(phone)
        phone.reload()
        tap(phone, "Accept the failure")
        evening.takes(phone)
        fill(phone, "End turn", successor)
        tap(phone, "Send")
        evening.takes(phone)
    evening.shows(aria, "Brute's turn")
    gm.send("u")
    evening.shows(cass, "Your turn")
    gm.send("r:next Aria\r")
    evening.shows(bron, "ROUND 2")
    assert [command for command in evening.commands if "accept" in command] == [f"{hero}: accept" for hero in HEROES]

    bron.context.set_offline(True)
    evening.shows(bron, "Out of touch")
    gm.send(":element Fog\r")
    bron.context.set_offline(False)
    evening.shows(bron, "Fog")
    second_tab = aria.context.new_page()
    second_tab.goto(evening.link)
    evening.shows(second_tab, "Your turn")
    gm.send("@c")
    evening.shows(second_tab, "This link has ended")

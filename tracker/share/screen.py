"""The screen with the link and its QR code, and who holds which hero."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import zip_longest

import segno

from rules.core.errors import NotUnderstood
from rules.core.options import PLAYERS_ROLL, TRUST_PHONES
from tracker.fight.screen import FightScreen
from tracker.share.addresses import Address, candidates
from tracker.share.hero import heroes
from tracker.share.panel import SharePanel
from tracker.ui import bars
from tracker.ui.drawing import Row, beside, box, fit, inside, wrap_all
from tracker.ui.menu import Item, Menu
from tracker.ui.stack import Screen

_OPTIONS = {"p": (PLAYERS_ROLL, "Ask players for their rolls"), "t": (TRUST_PHONES, "Take proposals unasked")}
_LEAST_BESIDE = 30


def share_screen(fight: FightScreen, typed: str) -> Screen:
    """Share the fight at `HOST:PORT` if it is not shared yet. With several addresses, this is first a menu of them."""
    if panel := SharePanel.of(fight):
        if typed:
            raise NotUnderstood(f"The fight is shared already, at {panel.server.link}")
        return LinkScreen(panel)
    found = candidates(typed)
    if len(found) == 1:
        return LinkScreen(SharePanel(fight, found[0]))

    def start(address: Address) -> None:
        fight.stack.open(LinkScreen(SharePanel(fight, address)))

    items = [Item(at.host, [(f"{at.host:17}", "strong"), (at.adapter, "dim")], partial(start, at)) for at in found]
    return Menu(fight.stack, "Which network are the players on?", items)


@lru_cache(maxsize=1)
def qr_code(link: str) -> list[Row]:
    """Two modules to a cell. It is the light ones that are drawn, so it scans on a dark terminal with no colour."""
    modules = list(segno.make_qr(link, error="l").matrix_iter(border=4))
    return [
        [("".join("█▄▀ "[bool(upper) + 2 * bool(lower)] for upper, lower in zip(*pair, strict=True)), "qr")]
        for pair in zip_longest(modules[::2], modules[1::2], fillvalue=[0] * len(modules))
    ]


class LinkScreen(Screen):
    def __init__(self, panel: SharePanel) -> None:
        super().__init__(panel.fight.stack)
        self._panel = panel
        self._game = panel.fight.game

    def press(self, key: str) -> None:
        panel, state = self._panel, self._game.state
        if key in ("escape", "enter", "q", "ctrl+c", panel.fight.keymap.key_for("share")):
            self.close()
        elif key == "s":
            self.close()
            panel.stop()
            self.stack.say("The fight is no longer shared")
        elif key == "c":
            panel.change_link()
            self.stack.say("The old link is dead, and every hero is released")
        elif key in _OPTIONS:
            option = _OPTIONS[key][0]
            panel.fight.run(f"option {option.name}={'off' if option.is_on(state) else 'on'}")
        elif key == "r":
            held = [state[hero] for hero in panel.host.holders]
            if not held:
                raise NotUnderstood("No phone holds a hero")
            items = [Item(one.name, [(one.name, "plain")], partial(panel.host.release, one.id)) for one in held]
            self.stack.open(Menu(self.stack, "Release", items))

    def draw(self, width: int, height: int) -> Sequence[Row]:
        link = self._panel.server.link
        top = [bars.title_bar([("Share", "strong")], self._panel.fight.badge[:1], width)]
        top += wrap_all([[(f" {link}", "accent")]], width)
        keys = [("r", "release a hero"), ("c", "change the link"), ("s", "stop sharing")]
        foot = [*bars.notice_rows(self.stack.notice, width), bars.hints(keys, width, ("escape", "back"))]
        room, code = height - len(top) - len(foot), qr_code(link)
        left = len(code[0][0][0]) + 2
        if len(code) > room or width - left < _LEAST_BESIDE:
            return [*top, *self._players(width, room, "A larger window would show a QR code."), *foot]
        column = [fit([(" ", "plain"), *row], left) for row in (*code, *[()] * (room - len(code)))]
        return [*top, *beside(column, self._players(width - left, room, "Scan the code, or type the link.")), *foot]

    def _players(self, width: int, height: int, advice: str) -> list[Row]:
        state, holders = self._game.state, self._panel.host.holders
        lines: list[Row] = [[(advice, "plain")], [("Unencrypted: for a trusted network.", "dim")], []]
        for key, (option, label) in _OPTIONS.items():
            lines.append([(f"{key} ", "accent"), (f"{label}: ", "plain"), (option.of(state), "strong")])
        lines.append([])
        for one in heroes(state):
            phone = holders.get(one.id)
            here = ("on a phone", "good") if phone in self._panel.connected else ("held, but out of touch", "warn")
            lines.append([(f"{one.name}  ", "strong"), here if phone else ("free", "dim")])
        return box("Players", wrap_all(lines, inside(width)), width, height)

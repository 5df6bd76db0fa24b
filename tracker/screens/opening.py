"""Which screen a save opens on."""

from rules.solo.bouts import OFF, SOLO
from saves.opensave import OpenSave
from tracker.desk import Desk
from tracker.screens.fight import FightScreen


def screen_for(desk: Desk, save: OpenSave) -> FightScreen:
    if SOLO.of(save.game.state) == OFF:
        return FightScreen(desk, save)
    from tracker.solo.screen import SoloScreen

    return SoloScreen(desk, save)

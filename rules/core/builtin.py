"""The modules whose verbs, events and options every system has."""

from rules.core import (
    effects,
    events,
    groups,
    loot,
    options,
    rooms,
    roster,
    roster_verbs,
    table_verbs,
    tally,
    turns,
    xp,
    zone_verbs,
    zones,
)
from rules.core.autopilot import loop
from rules.core.autopilot import verb as auto
from rules.core.features import answers, harm, triggers
from rules.core.features import verbs as features
from rules.core.history import amend, undo
from rules.core.library import verbs as library
from rules.core.odds import verb as odds

MODULES = (
    *(events, turns, groups, tally, roster, roster_verbs, zones, zone_verbs),
    *(library, rooms, xp, loot),
    *(effects, features, triggers, answers, harm),
    *(table_verbs, options, undo, amend, auto, loop, odds),
)

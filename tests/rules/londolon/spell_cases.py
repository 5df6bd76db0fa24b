"""Plays the cases of spell_cases.txt, for the tests and for the count in tests/bench/spell_figures.py."""

import json
import re
from functools import reduce
from pathlib import Path

from rules.core.errors import AgainstRules
from rules.core.game import Game
from rules.core.text import quote
from rules.registry import load_system

# They act in this order. Wiz has spell DC 15, +7 to hit and +3 Int, and counts no slots.
FIGHT = (
    "pc Wiz hp=60 ac=12 dex=14 int=16 caster=int level=1 spell-dc=15 spell-attack=7 init=20",
    "add ogre hp=200 init=10",
    'pc Tam hp=50/60 ac=15 str=16 attack="Longsword +5 1d8+3 slashing" init=5',
    "add commoner hp=200 init=1",
    "start",
)
BY_HAND = "? by hand"
_LINES = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
CASES = {name: steps.split("; ") for name, steps in (line.split(" | ") for line in _LINES if line[:1].isalpha())}


def _holds(game, last, check):
    word, _, text = check.partition(" ")
    if word in ("log", "by"):
        return any((text if word == "log" else check) in line.text for line in last.log)
    if word == "offer":
        return any(text in offer.label for offer in game.system.offers(game.state))
    known = {one["name"]: one for one in game.decide("state").result["combatants"]} | {"result": last.result}
    path, test, value = re.fullmatch(r"(.+?) (=|has|lacks) (.+)", check).groups()
    found = reduce(dict.get, path.split("/"), known)
    if test == "=":
        return value == (found if isinstance(found, str) else json.dumps(found))
    return (value in found["conditions"]) == (test == "has")


def _is_refused(game, command):
    try:
        game.decide(command)
    except AgainstRules:
        return True
    return False


def first_fault(name):
    """The first step of a spell's case that does not go as written, with the log before it, or nothing."""
    game, last = Game(load_system("londolon"), 1), None
    for step in (*FIGHT, *CASES[name]):
        step = re.sub(r"(\d+)x(\d+)", lambda faces: " ".join([faces[2]] * int(faces[1])), step)
        step = step.replace("$", f"cast {quote(name)}")
        if step[0] not in "?!":
            last = game.run(step)
        elif not (_holds(game, last, step[2:]) if step[0] == "?" else _is_refused(game, step[2:])):
            return f"{step} after: {' | '.join(line.text for line in last.log)}"
    return ""

"""The keys of `pc`, `add` and `set`: reading their values, and putting them on a sheet."""

import re
from collections.abc import Mapping
from typing import Any

from rules.basic.mechanics.damage import status_at
from rules.basic.state import STATUSES, Attack, BasicSheet, Fighter
from rules.core.body import BODY_KEYS, wants_hit_dice, with_body
from rules.core.copying import changed
from rules.core.dice import parse_dice
from rules.core.errors import NotUnderstood
from rules.core.features.standard import USUAL_DAMAGE_TYPES
from rules.core.language.kinds import Kind, Scope, one_of, read_name, read_whole, whole
from rules.core.text import MINUS_SIGNS, fold, shorten
from rules.core.verbs import Key

# Matches "Short bow +4 1d6+2 piercing ranged" and "Club 1d4".
_ATTACK = re.compile(
    r"(?P<name>.+?)(?: (?P<bonus>[+-]\d+))? (?P<damage>d?\d[\dd%khl+ -]*)"
    rf"(?: (?P<type>{'|'.join(USUAL_DAMAGE_TYPES)}))?(?P<ranged> ranged)?",
    re.ASCII | re.IGNORECASE,
)
_LONGEST_ATTACK = 200


def _read_attack(text: str, scope: Scope) -> Attack | None:
    if fold(text) == "none":
        return None
    plain = " ".join(text.translate(MINUS_SIGNS).split())
    if len(plain) > _LONGEST_ATTACK or not (found := _ATTACK.fullmatch(plain)):
        raise NotUnderstood(f'"{shorten(text)}" is not an attack, such as "Sword +4 1d8+2"')
    name, bonus = read_name(found["name"], scope), read_whole(found["bonus"] or "0")
    return Attack(name, bonus, parse_dice(found["damage"]), bool(found["ranged"]), fold(found["type"] or ""))


KEYS = (
    *(key for key in BODY_KEYS if key.name in ("hp", "max-hp", "ac", "init", "speed")),
    Key("init-bonus", whole(-99, 99), "Added to the initiative roll."),
    Key(
        "attack",
        Kind('"NAME +N DICE"', _read_attack),
        "Lists an attack, or replaces the one of that name. A type and `ranged` may follow. `none` clears the list.",
        repeats=True,
    ),
    Key("attacks", whole(1, 20), "Attacks a turn, for the autopilot. The default is 1."),
    Key("status", one_of(*STATUSES), "Only those who are up take turns."),
)


def equip(combatant: Fighter, keys: Mapping[str, Any], *, fresh: bool) -> BasicSheet:
    if wants_hit_dice(keys):
        raise NotUnderstood("There are no hit dice to roll: give a number, such as hp=10")
    sheet = with_body(combatant.sheet, keys, fresh=fresh)
    attacks = {fold(each.name): each for each in sheet.attacks}
    for attack in keys.get("attack", ()):
        attacks = {**attacks, fold(attack.name): attack} if attack else {}
    status = sheet.status if sheet.hp == combatant.sheet.hp else status_at(sheet.hp, hero=combatant.hero)
    return changed(
        sheet,
        status=keys.get("status", status),
        init_bonus=keys.get("init-bonus", sheet.init_bonus),
        attacks=tuple(attacks.values()),
        attacks_a_turn=keys.get("attacks", sheet.attacks_a_turn),
    )

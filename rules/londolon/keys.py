"""The keys of `pc`, `add` and `set`: reading their values, and putting them on a sheet."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rules.core.body import ABILITIES, ABILITY, BODY_KEYS, wants_hit_dice, with_body
from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import COUNT, NUMBER, list_of, one_of, whole
from rules.core.verbs import Key
from rules.londolon import limits, notation
from rules.londolon.arguments import find_name
from rules.londolon.d20 import SKILLS
from rules.londolon.reader.challenge import proficiency_for
from rules.londolon.sheet import NOTHING_SPENT, Fighter, LondolonPlay, LondolonSheet
from rules.londolon.statblock import Ability, Defence, Spellcasting, StatBlock

BONUS_ACTIONS = (
    *("attack", "dash", "disengage", "dodge", "help", "hide", "search"),
    *("use-object", "improvise", "maneuver", "escape", "ready", "use"),
)
_FEET = re.compile(r"(\d{1,3}) ?f")
_DEFENCES = {"resist": "resistances", "immune": "immunities", "vulnerable": "vulnerabilities"}
_CASTING = {
    "slots": "slots",
    "spells": "prepared",
    "caster": "ability",
    "level": "level",
    "spell-dc": "dc",
    "spell-attack": "attack_bonus",
}
_NUMBERS = {"prof": "proficiency", "legendary": "legendary_actions"}
_AS_GIVEN = {
    "attacks": "attacks",
    "bonus-actions": "bonus_actions",
    "maneuvers": "maneuvers",
    "temp-hp": "temp_hp",
    "successes": "successes",
    "failures": "failures",
}

KEYS = (
    *BODY_KEYS,
    Key("attack", notation.ATTACK, 'An attack, as `"Longsword +5 1d8+3 slashing"`. It may repeat.', repeats=True),
    Key("attacks", whole(1, 20), "Attacks in one Attack action."),
    Key("prof", whole(0, 20), "Proficiency bonus. The default is 2."),
    Key("skills", list_of(notation.SKILL), "Proficient skills and tools. `stealth+7` gives the whole bonus."),
    Key("saves", list_of(notation.SAVE), "Proficient saves. `con+7` gives the whole bonus."),
    Key("bonus-actions", list_of(one_of(*BONUS_ACTIONS, label="ACTION")), "What a feature allows as a bonus action."),
    Key("maneuvers", list_of(notation.MANEUVER), "Maneuvers known, besides `grapple` and `shove`."),
    Key("resist", notation.DEFENCES, "Resistances, as `fire,cold` or `nonmagical`."),
    Key("immune", notation.IMMUNITIES, "Damage types and conditions that do nothing to it."),
    Key("vulnerable", notation.DEFENCES, "Damage types that count double."),
    Key("slots", list_of(whole(0, 99)), "Spell slots from first level up, as `4,3,2`. All are unspent."),
    Key("spells", list_of(notation.SPELL), 'Spells known, as `"fire bolt,shield"`. Any other can still be cast.'),
    Key("caster", ABILITY, "Spellcasting ability."),
    Key("level", whole(1, 30), "Level, for cantrips and for encounter difficulty."),
    Key("spell-dc", whole(1, 99), "Spell save DC."),
    Key("spell-attack", NUMBER, "Spell attack bonus."),
    Key("cr", notation.CHALLENGE, "Challenge rating. It sets the XP and the proficiency bonus."),
    Key("legendary", whole(0, 20), "Legendary actions in a round."),
    Key("temp-hp", COUNT, "Temporary hit points."),
    Key("status", one_of("up", "dying", "stable", "dead"), "For one whose hit points are not known, or to overrule."),
    Key("successes", whole(0, 2), "Death saves made."),
    Key("failures", whole(0, 2), "Death saves failed."),
    Key("uses", notation.TALLY, 'Uses left, as `"Fire Breath:1"` or `"level 2 slot:0"`.', repeats=True),
    Key("ammo", notation.TALLY, "Ammunition left, as `Longbow:20`.", repeats=True),
)


def with_abilities(block: StatBlock, added: Iterable[Ability]) -> StatBlock:
    """Each replaces any ability of the same name, in its place."""
    by_name = {each.name.casefold(): each for each in added}
    kept = [by_name.pop(each.name.casefold(), each) for each in block.abilities]
    return changed(block, abilities=(*kept, *by_name.values()))


def _with_block(block: StatBlock, keys: Mapping[str, Any]) -> StatBlock:
    fields: dict[str, Any] = {
        field: tuple(each for each in keys[key] if isinstance(each, Defence))
        for key, field in _DEFENCES.items()
        if key in keys
    }
    if "immune" in keys:
        fields["condition_immunities"] = tuple(each for each in keys["immune"] if isinstance(each, str))
    if casting := {field: keys[key] for key, field in _CASTING.items() if key in keys}:
        fields["spellcasting"] = changed(block.spellcasting or Spellcasting(), **casting)
    for key in ("skills", "saves"):
        if key in keys:
            fields[key] = {name: total for name, total in keys[key] if total is not None}
    if "cr" in keys:
        rating, xp = keys["cr"]
        fields |= {"challenge": rating, "xp": xp, "proficiency": proficiency_for(rating)}
    fields |= {field: keys[key] for key, field in _NUMBERS.items() if key in keys}
    block = changed(block, **fields)
    return with_abilities(block, (ability for ability, _ in keys["attack"])) if "attack" in keys else block


def _with_features(sheet: LondolonSheet, keys: Mapping[str, Any]) -> LondolonSheet:
    fields: dict[str, Any] = {field: keys[key] for key, field in _AS_GIVEN.items() if key in keys}
    for key in ("skills", "saves"):
        if key in keys:
            fields[f"trained_{key}"] = tuple(name for name, total in keys[key] if total is None)
    if "attack" in keys:
        qualities = {**sheet.weapon_qualities, **{ability.name: has for ability, has in keys["attack"]}}
        fields["weapon_qualities"] = {name: has for name, has in qualities.items() if has}
    if "slots" in keys:
        if len(keys["slots"]) > 9:
            raise NotUnderstood("slots: there are only nine levels of spell")
        fields["used"] = {name: count for name, count in sheet.used.items() if not name.endswith(" slot")}
    return changed(sheet, block=_with_block(sheet.block, keys), **fields)


def _with_tallies(one: Fighter, sheet: LondolonSheet, keys: Mapping[str, Any]) -> LondolonSheet:
    for text, left in keys.get("ammo", ()):
        name = find_name(one, text, [each.name for each in sheet.listed_attacks], "attack")
        sheet = changed(sheet, ammo={**sheet.ammo, name: left})
    for text, left in keys.get("uses", ()):
        maxima = limits.maxima(sheet)
        name = find_name(one, text, list(maxima), "limited ability")
        if left > maxima[name]:
            raise NotUnderstood(f"{name} has at most {maxima[name]}")
        used = {**sheet.used, name: maxima[name] - left}
        sheet = changed(sheet, used={name: count for name, count in used.items() if count})
    return sheet


def _with_status(one: Fighter, sheet: LondolonSheet, keys: Mapping[str, Any]) -> LondolonSheet:
    status, hp = keys.get("status", sheet.status), sheet.hp
    if "status" in keys and hp is not None:
        hp = max(1, hp) if status == "up" else 0
    elif hp is not None and ("hp" in keys or "max-hp" in keys):
        if hp:
            status = "up"
        elif status == "up":
            status = "dying" if one.hero else "dead"
    if status in ("up", "stable"):
        sheet = changed(sheet, successes=0, failures=0)
    elif status == "dying" and sheet.failures > 2:
        sheet = changed(sheet, failures=0)
    return changed(sheet, status=status, hp=hp)


def _shift_printed_totals(before: LondolonSheet, sheet: LondolonSheet) -> LondolonSheet:
    """A printed save or skill includes its ability's modifier, so it follows a changed score."""
    shifts = {name: sheet.modifier(name) - before.modifier(name) for name in ABILITIES}
    saves = {name: total + shifts.get(name, 0) for name, total in sheet.block.saves.items()}
    skills = {name: total + shifts.get(SKILLS.get(name, ""), 0) for name, total in sheet.block.skills.items()}
    return changed(sheet, block=changed(sheet.block, saves=saves, skills=skills))


def _as_added(sheet: LondolonSheet, keys: Mapping[str, Any]) -> LondolonSheet:
    """An attack given with a library creature is its default, and one that cannot walk moves as it flies or swims."""
    if not sheet.speed and "speed" not in keys:
        sheet = changed(sheet, speed=max(map(int, _FEET.findall(sheet.block.speeds)), default=0))
    if "attack" not in keys:
        return sheet
    given = {ability.name for ability, _ in keys["attack"]}
    attacks = iter(sorted(sheet.listed_attacks, key=lambda each: each.name not in given))
    in_place = tuple(next(attacks) if each.attack else each for each in sheet.block.abilities)
    return changed(sheet, block=changed(sheet.block, abilities=in_place))


def equip(play: LondolonPlay, one: Fighter, keys: Mapping[str, Any], *, fresh: bool) -> LondolonSheet:
    sheet, rolled = one.sheet, None
    if wants_hit_dice(keys):
        if sheet.block.hit_dice is None:
            raise NotUnderstood(f"{one.name} has no hit dice to roll: give hp=N")
        rolled = max(1, play.roll(sheet.block.hit_dice, purpose="hit points").total)
    sheet = with_body(sheet, keys, fresh=fresh, rolled_hp=rolled)
    if sheet.scores != one.sheet.scores:
        sheet = _shift_printed_totals(one.sheet, sheet)
    sheet = _with_status(one, _with_features(sheet, keys), keys)
    new_attacks = sheet.block.abilities if fresh else [ability for ability, _ in keys.get("attack", ())]
    sheet = changed(sheet, ammo={**sheet.ammo, **limits.roll_ammunition(play, one, new_attacks)})
    if fresh:
        batch = 0 if one.hero else len(play.state.combatants) + len(play.state.departed)
        sheet = changed(_as_added(sheet, keys), spent=NOTHING_SPENT, readied=None, batch=batch)
    return _with_tallies(one, sheet, keys)

"""The keys of `pc`, `add` and `set`: reading their values, and putting them on a sheet."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rules.core.body import ABILITIES, ABILITY, BODY_KEYS, average_hit_points, wants_hit_dice, with_body
from rules.core.copying import changed
from rules.core.dice import parse_dice
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import COUNT, NUMBER, TEXT, Kind, Scope, list_of, one_of, read_name, read_whole, whole
from rules.core.text import MINUS_SIGNS, did_you_mean, fold, shorten
from rules.core.verbs import Key
from rules.londolon.arguments import find_name, skill_name
from rules.londolon.heroes.builds import BUILD, with_build
from rules.londolon.heroes.keys import HERO_KEYS, HIT_POINTS, changing_list, wants_average, with_career
from rules.londolon.magic import srd_spells
from rules.londolon.mechanics import resources
from rules.londolon.reader.challenge import proficiency_for, read_challenge
from rules.londolon.reader.prose import regular
from rules.londolon.statblock import (
    CONDITIONS,
    DAMAGE_TYPES,
    QUALITIES,
    SKILLS,
    Ability,
    Attack,
    Damage,
    Defence,
    Spellcasting,
    StatBlock,
)
from rules.londolon.state import NOTHING_SPENT, Fighter, LondolonPlay, LondolonSheet

_SIGNED = re.compile(r"[+-]\d{1,3}", re.ASCII)
_AMOUNT = re.compile(r"[+-]|d?\d", re.ASCII)
_WITH_TOTAL = re.compile(r"(?P<name>.*[^\s:]):? ?(?P<total>[+-]\d{1,3})", re.ASCII)
_RATING = re.compile(r"\d{1,2}(?:/\d|\.\d{1,3})?")
_PROJECTILE = re.compile(r"(?:long|short|cross|\b)bow\b|\bsling\b|\bblowgun\b", re.IGNORECASE)
_THROWABLE = re.compile(r"\b(?:javelin|spear|dagger|handaxe|trident|light hammer|dart)\b", re.IGNORECASE)
# Matches "Fire Bolt", "Eldritch Blast" and "Ray of Frost".
_BOLT = re.compile(r"\b(?:fire ?bolt|guiding bolt|blast|ray|chill touch|sacred flame)\b", re.IGNORECASE)
_ONLY_THROWN = re.compile(r"\bdart\b", re.IGNORECASE)
_MANNERS = ("melee", "ranged", "thrown", "spell")
_WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")
_QUALIFIERS = {"nonmagical": "magical", "silvered": "silvered", "adamantine": "adamantine"}
_FILLER = ("and", "from", "not", "non", "attacks", "weapons", "that", "aren't", "damage")


def _read_damage(words: list[str]) -> tuple[Damage, ...]:
    """Parts such as `1d8 + 3 slashing plus 1d6 fire`."""
    parts: list[Damage] = []
    amount: list[str] = []
    for word in (*words, "plus"):
        if _AMOUNT.match(word):
            amount.append(word)
        elif word not in (*DAMAGE_TYPES, "plus", "and") or (word in DAMAGE_TYPES and not amount):
            near = did_you_mean(word, (*DAMAGE_TYPES, *QUALITIES, *_MANNERS))
            raise NotUnderstood(f'"{shorten(word)}" does not belong in an attack{near}')
        elif amount:
            parts.append(Damage(parse_dice(" ".join(amount)), word if word in DAMAGE_TYPES else ""))
            amount = []
    return tuple(parts)


def _read_extra_damage(text: str, scope: Scope) -> tuple[Damage, ...]:
    if parts := _read_damage(text.lower().translate(MINUS_SIGNS).replace(",", " ").split()):
        return parts
    raise NotUnderstood('Give dice and any type, as in plus=3d6 or plus="2d8 radiant"')


# Matches "80/320".
_RANGE = re.compile(r"\d{1,4}/\d{1,4}", re.ASCII)
# The SRD's normal and long ranges. The first that is part of a weapon's name counts.
_USUAL_RANGES = {
    "longbow": (150, 600),
    "heavy crossbow": (100, 400),
    **dict.fromkeys(("hand crossbow", "javelin", "sling"), (30, 120)),
    "blowgun": (25, 100),
    "bow": (80, 320),
    **dict.fromkeys(("dagger", "dart", "handaxe", "light hammer", "spear", "trident"), (20, 60)),
}


def _read_attack(text: str, scope: Scope) -> tuple[Ability, tuple[str, ...]]:
    """The attack, and what the weapon is made of. Bows, rays and throwing weapons are known by their names."""
    words = text.split()
    plain = [word.lower().translate(MINUS_SIGNS).rstrip(",") for word in words]
    starts = range(1, len(words) - 1)
    at = next((i for i in starts if _SIGNED.fullmatch(plain[i]) and re.match(r"d?\d", plain[i + 1])), None)
    if at is None:
        raise NotUnderstood('Give a name, a bonus and damage, as in "Longsword +5 1d8+3 slashing"')
    name, rest = read_name(" ".join(words[:at]), scope), plain[at + 1 :]
    said = {word for word in rest if word in (*_MANNERS, *QUALITIES)}
    given = next(filter(_RANGE.fullmatch, rest), "")
    usual = next((feet for weapon, feet in _USUAL_RANGES.items() if weapon in fold(name)), ())
    if (given and not _THROWABLE.search(name)) or ("melee" not in said and _BOLT.search(name)):
        said.add("ranged")
    if any(map(_SIGNED.fullmatch, plain[:at])):
        said.add("magical")
    shot = "melee" not in said and bool(_PROJECTILE.search(name))
    thrown = "thrown" in said or ("melee" not in said and bool(_THROWABLE.search(name)))
    attack = Attack(
        bonus=int(plain[at]),
        melee="melee" in said or not (shot or "ranged" in said or bool(_ONLY_THROWN.search(name))),
        ranged=shot or thrown or "ranged" in said,
        spell="spell" in said,
        range=tuple(map(int, given.split("/"))) if given else usual if shot or thrown or "ranged" in said else (),
        damage=_read_damage([word for word in rest if word not in (*said, given)]),
        ammunition="projectile" if shot else "thrown" if thrown else None,
    )
    return Ability(name=name, attack=attack), tuple(quality for quality in QUALITIES if quality in said)


def _read_defences(text: str, scope: Scope, conditions: tuple[str, ...] = ()) -> tuple[Defence | str, ...]:
    """Damage types, then any conditions. A qualifier holds for the weapon types, and alone it means all three."""
    words = [word for word in re.split(r"[\s,;-]+", fold(text).replace("non-magical", "nonmagical")) if word]
    known = (*DAMAGE_TYPES, *_QUALIFIERS, *conditions)
    for word in words:
        if word not in (*known, *_FILLER, "none"):
            raise NotUnderstood(f'"{shorten(word)}" is not a type of damage{did_you_mean(word, known)}')
    types = [word for word in words if word in DAMAGE_TYPES]
    unless = tuple(quality for word, quality in _QUALIFIERS.items() if word in words)
    qualified = (tuple(kind for kind in types if kind in _WEAPON_TYPES) or _WEAPON_TYPES) if unless else ()
    defences = [Defence(kind, (kind,)) for kind in types if kind not in qualified]
    if qualified:
        defences.append(Defence(f"{', '.join(qualified)} unless {' or '.join(unless)}", qualified, unless))
    return (*defences, *(word for word in words if word in conditions))


def _split_total(text: str, scope: Scope) -> tuple[str, int | None]:
    found = _WITH_TOTAL.fullmatch(name := read_name(text, scope).translate(MINUS_SIGNS))
    return (found["name"], int(found["total"])) if found else (name, None)


def _read_skill(text: str, scope: Scope) -> tuple[str, int | None]:
    name, total = _split_total(text, scope)
    if skill_name(name) not in SKILLS and (near := did_you_mean(name, SKILLS)):
        raise NotUnderstood(f'There is no skill "{shorten(name)}"{near}')
    return skill_name(name), total


def _read_save(text: str, scope: Scope) -> tuple[str, int | None]:
    name, total = _split_total(text, scope)
    return ABILITY.read(name, scope), total


def _read_challenge(text: str, scope: Scope) -> tuple[str, int]:
    words = regular(text).removeprefix("cr").strip().replace("0,", "0.", text.startswith("0,"))
    rating, xp = read_challenge(words)
    figure = words.partition("(")[0].strip()
    if xp is None or read_challenge(rating)[1] is None or not _RATING.fullmatch(figure):
        raise NotUnderstood(f'"{shorten(text)}" is not a challenge rating, such as 1/4 or 3')
    return rating, xp


def _read_tally(text: str, scope: Scope) -> tuple[str, int]:
    name, colon, count = text.rpartition(":")
    if not colon:
        raise NotUnderstood("Give a name and a number, as in Longbow:20")
    return read_name(name, scope), read_whole(count, least=0)


ATTACK = Kind('"NAME +N DICE TYPE"', _read_attack)
EXTRA_DAMAGE = Kind("DICE", _read_extra_damage)
DEFENCES = Kind("TYPE,…", _read_defences, lambda scope: (*DAMAGE_TYPES, "nonmagical"))
IMMUNITIES = Kind(
    "TYPE,…",
    lambda text, scope: _read_defences(text, scope, CONDITIONS),
    lambda scope: (*DAMAGE_TYPES, "nonmagical", *CONDITIONS),
)
SKILL = Kind("SKILL", _read_skill, lambda scope: SKILLS)
SAVE = Kind("ABILITY", _read_save, lambda scope: ABILITIES)
MANEUVER = Kind("NAME", lambda text, scope: fold(read_name(text, scope)))
SPELL = Kind("NAME", lambda text, scope: fold(read_name(text, scope)), lambda scope: srd_spells.every_spell())
CHALLENGE = Kind("CR", _read_challenge)
TALLY = Kind("NAME:N", _read_tally)

BONUS_ACTIONS = (
    *("attack", "dash", "disengage", "dodge", "help", "hide", "search"),
    *("use-object", "improvise", "maneuver", "escape", "ready", "use"),
)
_FEET = re.compile(r"(\d{1,3}) ?f")
_DEFENCES = {"resist": "resistances", "immune": "immunities", "vulnerable": "vulnerabilities"}
_CASTING = {
    "slots": "slots",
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
    "player": "player",
    "passive": "passive",
    "notes": "notes",
    "successes": "successes",
    "failures": "failures",
}
_CAREER = frozenset(("level", BUILD.name, *(key.name for key in HERO_KEYS)))

KEYS = (
    *(HIT_POINTS if key.name == HIT_POINTS.name else key for key in BODY_KEYS),
    *HERO_KEYS,
    BUILD,
    Key("player", TEXT, "Who plays it."),
    Key("passive", whole(1, 99), "Passive Perception. Without it, that is worked out."),
    Key("notes", TEXT, "Shown in the party view, and kept with it in the library."),
    Key("attack", ATTACK, 'An attack, as `"Longsword +5 1d8+3 slashing"`. It may repeat.', repeats=True),
    Key("attacks", whole(1, 20), "Attacks in one Attack action."),
    Key("prof", whole(0, 20), "Proficiency bonus. The default is 2."),
    Key("skills", list_of(SKILL), "Proficient skills and tools. `stealth+7` gives the whole bonus."),
    Key("saves", list_of(SAVE), "Proficient saves. `con+7` gives the whole bonus."),
    Key("bonus-actions", list_of(one_of(*BONUS_ACTIONS, label="ACTION")), "What a feature allows as a bonus action."),
    Key("maneuvers", list_of(MANEUVER), "Maneuvers known, besides `grapple` and `shove`."),
    Key("resist", DEFENCES, "Resistances, as `fire,cold` or `nonmagical`."),
    Key("immune", IMMUNITIES, "Damage types and conditions that do nothing to it."),
    Key("vulnerable", DEFENCES, "Damage types that count double."),
    Key("slots", list_of(whole(0, 99)), "Spell slots from first level up, as `4,3,2`. All are unspent."),
    Key("spells", changing_list(SPELL), 'Spells known, as `"fire bolt,shield"` or `+bless`. Any can still be cast.'),
    Key("caster", ABILITY, "Spellcasting ability."),
    Key("level", whole(1, 30), "Level. It sets the proficiency bonus, and bears on cantrips and difficulty."),
    Key("spell-dc", whole(1, 99), "Spell save DC."),
    Key("spell-attack", NUMBER, "Spell attack bonus."),
    Key("cr", CHALLENGE, "Challenge rating. It sets the XP and the proficiency bonus."),
    Key("legendary", whole(0, 20), "Legendary actions in a round."),
    Key("temp-hp", COUNT, "Temporary hit points."),
    Key("status", one_of("up", "dying", "stable", "dead"), "For one whose hit points are not known, or to overrule."),
    Key("successes", whole(0, 2), "Death saves made."),
    Key("failures", whole(0, 2), "Death saves failed."),
    Key("uses", TALLY, 'Uses left, as `"Fire Breath:1"` or `"level 2 slot:0"`.', repeats=True),
    Key("ammo", TALLY, "Ammunition left, as `Longbow:20`.", repeats=True),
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
    casting = {field: keys[key] for key, field in _CASTING.items() if key in keys}
    if "spells" in keys:
        casting["prepared"] = keys["spells"].applied(block.spellcasting.prepared if block.spellcasting else ())
    if casting:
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
        maxima = resources.maxima(sheet)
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
    if sheet.form is None:
        keys = with_build(play.scope(), sheet, keys) if sheet.career.build or "build" in keys else keys
    elif wants_average(keys) or not _CAREER.isdisjoint(keys):
        raise NotUnderstood(f"{one.name} is in {sheet.form.name} form: first clear {one.tag} {sheet.form.effect}")
    if wants_hit_dice(keys):
        if sheet.block.hit_dice is None:
            raise NotUnderstood(f"{one.name} has no hit dice to roll: give hp=N")
        rolled = max(1, play.roll(sheet.block.hit_dice, purpose="hit points").total)
    elif wants_average(keys) and sheet.block.hit_dice:
        rolled = average_hit_points(sheet.block.hit_dice)
    sheet = with_body(sheet, keys, fresh=fresh, rolled_hp=rolled)
    if sheet.scores != one.sheet.scores:
        sheet = _shift_printed_totals(one.sheet, sheet)
    sheet = _with_status(one, _with_features(sheet, keys), keys)
    if sheet.form is None:
        sheet = with_career(play, one, sheet, keys, fresh=fresh)
    if "build" in keys:
        sheet = changed(sheet, career=changed(sheet.career, build=keys["build"].removeprefix("none")))
    new_attacks = sheet.block.abilities if fresh else [ability for ability, _ in keys.get("attack", ())]
    sheet = changed(sheet, ammo={**sheet.ammo, **resources.roll_ammunition(play, one, new_attacks)})
    if fresh:
        batch = 0 if one.hero else len(play.state.combatants) + len(play.state.departed)
        sheet = changed(_as_added(sheet, keys), spent=NOTHING_SPENT, readied=None, batch=batch)
    return _with_tallies(one, sheet, keys)

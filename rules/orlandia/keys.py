"""Making and changing sheets: from a stat block's figures, or from the keys that a GM types."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.core.body import ABILITIES, ABILITY, ABILITY_NAMES, BODY_KEYS, SIZES, average_hit_points
from rules.core.copying import changed
from rules.core.dice import MOST_DICE, Dice, Pool, parse_dice
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import COUNT, TEXT, Kind, Scope, list_of, one_of, read_name, whole
from rules.core.text import did_you_mean, fold, shorten
from rules.core.verbs import Key
from rules.orlandia.mechanics.powers import spells
from rules.orlandia.state import CLASSES, HIGHEST_SPELL, STATUSES, TYPES, Attack, OrlandiaSheet, parse_attack

MONSTER_HIT_DIE = 8
_PRIME_SETS = {"physical": ABILITIES[:3], "p": ABILITIES[:3], "mental": ABILITIES[3:], "m": ABILITIES[3:], "none": ()}


def parse_hit_dice(text: str) -> Dice:
    """Read `3`, `3+1` or `3d10+3`. A bare count is of d8s."""
    count, sign, bonus = text.strip().partition("+" if "+" in text else "-")
    dice = parse_dice(f"{count.strip()}d{MONSTER_HIT_DIE}{sign}{bonus}" if count.strip().isdecimal() else text)
    if not dice.pools or any(pool.sign < 0 for pool in dice.pools):
        raise NotUnderstood(f'"{shorten(text)}" is not hit dice, such as 3, 3+1 or 3d10')
    return dice


def parse_primes(text: str) -> tuple[str, ...]:
    """Read abilities parted by commas, or `physical`, `mental` or `none`."""
    primes: set[str] = set()
    for word in fold(text).replace(",", " ").split():
        if word not in (*_PRIME_SETS, *ABILITIES, *ABILITY_NAMES):
            near = did_you_mean(word, (*ABILITIES, "physical", "mental"))
            raise NotUnderstood(f'"{shorten(word)}" is not an ability, physical or mental{near}')
        primes.update(_PRIME_SETS.get(word, (word[:3],)))
    return tuple(ability for ability in ABILITIES if ability in primes)


def build_sheet(
    *,
    hit_dice: int | str | None = None,
    hp: int | None = None,
    ac: int | None = None,
    primes: str = "",
    profession: str = "",
    level: int | None = None,
    attacks: Iterable[str | Attack] = (),
    size: str = "medium",
    speed: int = 30,
    special: str = "",
) -> OrlandiaSheet:
    """A sheet from a stat block, whose text is read as the keys of `add` are. Raises `NotUnderstood`.

    Without `hp`, the hit dice give their average.
    """
    if profession and fold(profession) not in CLASSES:
        raise NotUnderstood(f'"{shorten(profession)}" is not a class{did_you_mean(profession, CLASSES)}')
    if fold(size) not in SIZES:
        raise NotUnderstood(f'"{shorten(size)}" is not a size{did_you_mean(size, SIZES)}')
    if hp is not None and hp < 1:
        raise NotUnderstood(f"A creature cannot start with {hp} hit points")
    dice = None if hit_dice is None else parse_hit_dice(str(hit_dice))
    if hp is None and dice:
        hp = average_hit_points(dice)
    return OrlandiaSheet(
        hit_dice=dice,
        hp=hp,
        max_hp=hp,
        ac=ac,
        primes=parse_primes(primes),
        profession=fold(profession),
        level=level,
        attacks=tuple(parse_attack(each) if isinstance(each, str) else each for each in attacks),
        size=fold(size),
        speed=speed,
        special=special,
    )


def _read_spell(text: str, scope: Scope) -> str:
    if fold(text) not in spells():
        raise NotUnderstood(f'"{shorten(text)}" is not a spell whose rules are known{did_you_mean(text, spells())}')
    return spells()[fold(text)].name


_SPELL = Kind("SPELL", _read_spell, lambda _: [spell.name for spell in spells().values()])
_PRIMES = Kind("ABILITY,…", lambda text, _: parse_primes(text), lambda s: [*ABILITY.suggest(s), "physical", "mental"])
_TYPE = Kind("TYPE", lambda text, scope: fold(read_name(text, scope)), lambda _: TYPES)
_ATTACK = Kind('"NAME DICE"', lambda text, _: None if fold(text) == "none" else parse_attack(text))

# Each key, and the field of the sheet that takes its value as it is.
_PLAIN_KEYS = {
    Key("class", one_of(*CLASSES, label="CLASS", aliases={"thief": "rogue"}), "Class, which sets BtH."): "profession",
    Key("level", whole(0, MOST_DICE), "Level. It adds to checks."): "level",
    Key("hd", Kind("N", lambda text, _: parse_hit_dice(text)), "Hit dice: `3`, `3+1` or `3d10`."): "hit_dice",
    Key("bth", whole(-99, 999), "Basic to-hit bonus, in place of the one from class or hit dice."): "bth",
    Key("primes", _PRIMES, "Prime abilities, or `physical` or `mental`."): "primes",
    Key("magic", whole(-99, 99), "Weapon bonus, to hit and to damage."): "magic",
    Key("ward", whole(-99, 99), "Magic that counts against touch attacks."): "ward",
    Key("weight", COUNT, "Weight in pounds, which limits a throw."): "weight",
    Key("spell-level", whole(0, 9), "The highest level of spell that it can cast."): "spell_level",
    Key("slots", list_of(whole(0, 99)), "Spells a day from first level up, as `2,1`. All are unspent."): "slots",
    Key("spells", list_of(_SPELL), "What the autopilot may cast. The default is all of its class's."): "spells",
    Key("type", _TYPE, "What sort of creature it is. The autopilot's clerics turn the `undead`."): "type",
    Key("special", TEXT, "A reminder for the Combatant pane."): "special",
    Key("subdual", COUNT, "Subdual damage taken."): "subdual",
}
KEYS = (
    *BODY_KEYS,
    *_PLAIN_KEYS,
    Key(
        "attack",
        _ATTACK,
        "Name and damage, then any of `ranged`, `reach`, `natural`, `alone`, `silvered`, `x2`.",
        repeats=True,
    ),
    Key("status", one_of(*STATUSES), "The GM's word on its state, as when its hit points are not known."),
)


def with_keys(sheet: OrlandiaSheet, keys: Mapping[str, Any], *, fresh: bool) -> OrlandiaSheet:
    """Apply the keys that are Orlandia's own, apart from `status`."""
    sheet = changed(sheet, **{name: keys[key.name] for key, name in _PLAIN_KEYS.items() if key.name in keys})
    if "slots" in keys:
        if len(sheet.slots) > HIGHEST_SPELL:
            raise NotUnderstood("slots: there are only nine levels of spell")
        sheet = changed(sheet, cast=())
    if "attack" not in keys:
        return sheet
    given = [attack for attack in keys["attack"] if attack]
    afresh = fresh or None in keys["attack"]
    return changed(sheet, attacks=_merged(() if afresh else sheet.attacks, given))


def _merged(listed: Iterable[Attack], given: list[Attack]) -> tuple[Attack, ...]:
    """An attack takes the place of the one with its name, or else goes last."""
    merged, unplaced = [], list(given)
    for attack in listed:
        namesake = next((new for new in unplaced if fold(new.name) == fold(attack.name)), None)
        if namesake:
            unplaced.remove(namesake)
        merged.append(namesake or attack)
    return (*merged, *unplaced)


def hit_point_dice(sheet: OrlandiaSheet, constitution: int) -> Dice:
    """What `hp=roll` throws: the hit dice, or a class's die and the Constitution modifier for each level."""
    if sheet.hit_dice:
        return sheet.hit_dice
    if not sheet.profession or not sheet.level:
        raise NotUnderstood("hp=roll needs hd=, or class= and level=")
    return Dice((Pool(sheet.level, CLASSES[sheet.profession].hit_die),), constitution * sheet.level)

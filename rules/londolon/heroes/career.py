"""What a hero's levels come to: features, slots, saves, speed and hit points."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from attrs import define, field

from rules.core.body import ABILITIES
from rules.core.errors import NotUnderstood
from rules.core.features import parser
from rules.core.text import fold
from rules.londolon import data
from rules.londolon.heroes.book import Book, Table
from rules.londolon.heroes.features import Entry, at_level, named_rules
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Ability, Limit
from rules.londolon.state import Career, ClassLevels, LondolonSheet

HIT_DICE = "Hit Dice"
HIGHEST_LEVEL = 20
# How many levels of such a class make one of a full caster.
_PACE = {"full": 1, "half": 2, "third": 3}

WORDS.catalogues.append(named_rules)


def level_of(sheet: LondolonSheet) -> int | None:
    """What `class=` or `level=` gave. Other tools keep a hero's level where a monster has its challenge rating."""
    block = sheet.block
    if level := sheet.career.level or (block.spellcasting and block.spellcasting.level):
        return level
    return int(block.challenge) or None if block.challenge.isdecimal() else None


def proficiency_at(level: int) -> int:
    return (level + 7) // 4


@define
class Gains:
    """All that a career gives. With none, these are a blank sheet's."""

    abilities: dict[str, Ability] = field(factory=dict)
    saves: tuple[str, ...] = ()
    attacks: int | None = None
    speed: int = 30
    size: str = "medium"
    caster: str = ""
    slots: tuple[int, ...] = ()
    spells: tuple[str, ...] = ()
    at_will: tuple[str, ...] = ()
    daily_spells: dict[str, int] = field(factory=dict)


def _known(book: Book, career: Career) -> list[tuple[ClassLevels, Table]]:
    return [(each, book.all("classes")[each.name]) for each in career.classes if each.name in book.all("classes")]


def _sources(book: Book, sheet: LondolonSheet) -> Iterator[tuple[str, str, int, Table]]:
    """Each class, subclass and race, as its kind, its name, the level that it goes by, and its table."""
    career = sheet.career
    for each, table in _known(book, career):
        yield "classes", each.name, each.level, table
        if name := book.subclass(each.name, each.subclass):
            yield (
                "subclasses",
                name,
                each.level,
                {**table, "features": {}, "options": {}, **book.all("subclasses")[name]},
            )
    if races := book.race(career.race):
        tables = [book.all("races")[name] for name in races]
        traits = {name: trait for table in tables for name, trait in table.get("features", {}).items()}
        yield "races", races[-1], level_of(sheet) or 1, {**tables[0], **tables[-1], "features": traits}


def options(book: Book, sheet: LondolonSheet) -> dict[str, tuple[int, list[str]]]:
    """Each choice that its levels have opened, such as Metamagic: how many it may take, and of which features."""
    found: dict[str, tuple[int, list[str]]] = {}
    for _, _, level, table in _sources(book, sheet):
        for name, feature in table.get("features", {}).items():
            if (choice := feature.get("option")) and feature.get("level", 1) <= level:
                most = at_level(table.get("options", {}).get(choice, 1), level)
                found.setdefault(choice, (most, []))[1].append(fold(name))
    return found


def _is_taken(name: str, features: Mapping[str, Table], chosen: Sequence[str]) -> bool:
    """One of several options is taken if it was chosen, or if it is the default and no other was."""
    if not (choice := features[name].get("option")) or fold(name) in chosen:
        return True
    rivals = (fold(other) for other, table in features.items() if table.get("option") == choice)
    return bool(features[name].get("default")) and not any(other in chosen for other in rivals)


def _numbers(sheet: LondolonSheet, level: int, table: Table) -> Table:
    modifiers, casting = {name: sheet.modifier(name) for name in ABILITIES}, sheet.block.spellcasting
    key, prof = table.get("ability", ""), sheet.block.proficiency
    typed_dc = casting.dc if casting and casting.ability == key else None
    shared = {name: at_level(value, level) for name, value in table.get("values", {}).items()}
    return {
        **shared,
        **modifiers,
        "strength": sheet.score("str"),
        "level": level,
        "prof": prof,
        "dc": typed_dc or 8 + prof + modifiers.get(key, 0),
    }


def _entries(book: Book, sheet: LondolonSheet) -> Iterator[tuple[Entry, bool]]:
    """Each feature that it has, and whether that is the GM's own."""
    chosen = (*sheet.career.styles, *sheet.career.features)
    for kind, origin, level, table in _sources(book, sheet):
        numbers, features = _numbers(sheet, level, table), table.get("features", {})
        had = [name for name, each in features.items() if each.get("level", 1) <= level]
        had = [name for name in had if _is_taken(name, features, chosen)]
        # Of two options that lend one value, the later chosen counts.
        in_order = sorted(had, key=lambda name: chosen.index(fold(name)) if fold(name) in chosen else -1)
        lent = {key: value for name in in_order for key, value in features[name].get("values", {}).items()}
        for name in had:
            yield Entry(name, origin, features[name], {**lent, **numbers}), book.is_homebrew(kind, origin)
    for name in dict.fromkeys(chosen):
        if loose := book.loose_features().get(name):
            yield Entry(loose["name"], name, loose, _numbers(sheet, level_of(sheet) or 1, loose)), True


def _add(gains: Gains, entry: Entry, sheet: LondolonSheet, *, check: bool) -> None:
    gains.attacks = max(gains.attacks or 0, entry.number("attacks")) or None
    gains.speed += entry.number("speed")
    gains.saves += tuple(name for name in entry.names("saves") if name in ABILITIES and name not in gains.saves)
    gains.spells += tuple(entry.names("spells"))
    gains.at_will += tuple(entry.names("at-will"))
    gains.daily_spells |= dict.fromkeys(entry.names("daily"), 1)
    ability = entry.ability()
    if check:
        parser.read(WORDS, ability.does or "")
    # A hero with no attack or scores is run from the player's sheet, and one guessed attack would put an end to that.
    has_scores = (sheet.score("str"), sheet.score("dex")) != (10, 10)
    is_guess = ability.attack and not has_scores and all(each.origin for each in sheet.listed_attacks)
    if ability != Ability(name=ability.name, origin=ability.origin, section="trait", does="") and not is_guess:
        earlier = gains.abilities.get(ability.name)
        if not (earlier and earlier.limit and ability.limit and earlier.limit.uses > ability.limit.uses):
            gains.abilities[ability.name] = ability


def _slots(classes: Sequence[tuple[ClassLevels, Table]]) -> tuple[int, ...]:
    """A lone half caster rounds up, and each of several rounds down. A warlock's are added at their own level."""
    tables = data.load("classes")
    paced = [(each.level, _PACE[table["casting"]]) for each, table in classes if table.get("casting") in _PACE]
    paced = [(level, pace) for level, pace in paced if level >= pace]
    level = sum((level + (pace - 1) * (len(paced) == 1)) // pace for level, pace in paced)
    rows = [at_level(tables["slots"], level) or ()]
    rows += [at_level(tables["pact-slots"], each.level) for each, table in classes if table.get("casting") == "pact"]
    return tuple(map(sum, zip_longest(*rows, fillvalue=0)))


def _hit_dice(classes: Sequence[tuple[ClassLevels, Table]]) -> Ability:
    """The largest are spent first."""
    sides = sorted((table["die"] for each, table in classes for _ in range(each.level)), reverse=True)
    larger = sorted(set(sides), reverse=True)[:-1]
    cases = "".join(f"if used at most {sum(s >= die for s in sides)} then heal 1d{die}+con else " for die in larger)
    does = f"requires outside a fight; on use: {cases}heal 1d{sides[-1]}+con"
    limit = Limit("day", len(sides), back=max(1, len(sides) // 2))
    return Ability(name=HIT_DICE, origin=classes[0][0].name, section="trait", limit=limit, does=does)


def _caster(book: Book, sheet: LondolonSheet) -> list[tuple[ClassLevels, Table]]:
    """Each class with its table, or with its subclass's if that is what gives it spells."""
    tables = book.all("subclasses")
    return [
        (each, {**table, **tables.get(book.subclass(each.name, each.subclass), {})})
        for each, table in _known(book, sheet.career)
    ]


def gains_of(book: Book, sheet: LondolonSheet) -> Gains:
    gains, classes = Gains(), _caster(book, sheet)
    for race in map(book.all("races").__getitem__, book.race(sheet.career.race)):
        gains.speed, gains.size = race.get("speed", gains.speed), race.get("size", gains.size)
        gains.caster = race.get("caster", "")
    if classes:
        gains.saves = tuple(classes[0][1].get("saves", ())) if classes[0][0] is sheet.career.classes[0] else ()
        casters = [(each.level, table["ability"]) for each, table in classes if table.get("casting")]
        gains.caster = max(casters, key=lambda each: each[0])[1] if casters else gains.caster
        gains.slots = _slots(classes)
    for entry, is_homebrew in _entries(book, sheet):
        try:
            _add(gains, entry, sheet, check=is_homebrew)
        except NotUnderstood as error:
            raise NotUnderstood(f"In the homebrew {entry.name}: {error}") from None
    if classes:
        gains.abilities[HIT_DICE] = _hit_dice(classes)
    return gains


def average_hit_points(book: Book, sheet: LondolonSheet) -> int | None:
    """The first die at its most, then the average rounded up. None unless every class is known."""
    classes = _known(book, sheet.career)
    if not classes or len(classes) < len(sheet.career.classes):
        return None
    faces = [table["die"] // 2 + 1 for each, table in classes for _ in range(each.level)]
    faces[0] = classes[0][1]["die"]
    more = sum(entry.number("hp") for entry, _ in _entries(book, sheet))
    return int(more + sum(max(1, face + sheet.modifier("con")) for face in faces))

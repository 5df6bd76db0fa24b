"""The keys that give a hero a class, a race and features, and keeping the rest of the sheet in step with them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from attrs import frozen

from rules.core.body import ABILITIES, BODY_KEYS, HitPoints
from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.language.kinds import Kind, Scope, list_of, read_name, read_whole
from rules.core.text import MINUS_SIGNS, did_you_mean, fold, listed, shorten
from rules.core.verbs import Key
from rules.londolon.heroes.book import Book
from rules.londolon.heroes.career import (
    HIGHEST_LEVEL,
    Gains,
    average_hit_points,
    gains_of,
    level_of,
    options,
    proficiency_at,
)
from rules.londolon.statblock import Ability, Spellcasting
from rules.londolon.state import NO_CAREER, Career, ClassLevels, Fighter, LondolonPlay, LondolonSheet

T = TypeVar("T")
# Matches "fighter", "fighter 5" and "rogue (thief) level 4".
_CLASS = re.compile(r"(?P<name>[^\d()]+?) ?(?:\((?P<subclass>[^()]+)\))? ?(?:(?:level |lvl )?(?P<level>\d+))?")
_BLANK = LondolonSheet()


@frozen
class ListChange:
    """A list of names as typed: in full, or as what to add with + and take away with -."""

    names: tuple[str, ...]
    dropped: tuple[str, ...] = ()
    replaces: bool = True

    def applied(self, before: Iterable[str]) -> tuple[str, ...]:
        names = dict.fromkeys((*(() if self.replaces else before), *self.names))
        return tuple(name for name in names if name not in self.dropped)


def changing_list(kind: Kind) -> Kind:
    """A sign holds until the next, so `+bless,aid` adds both."""

    def read(text: str, scope: Scope) -> ListChange:
        signed: dict[str, list[str]] = {"+": [], "-": []}
        parts = list_of(Kind("", read_name)).read(text, scope)
        signs, sign = [part[0].translate(MINUS_SIGNS) for part in parts], "+"
        for part, first in zip(parts, signs, strict=True):
            sign = first if first in signed else sign
            signed[sign].append(kind.read(part[first in signed :], scope))
        return ListChange(tuple(signed["+"]), tuple(signed["-"]), replaces=signed.keys().isdisjoint(signs))

    return Kind(f"[+|-]{kind.label},…", read, kind.suggest)


@frozen
class _Average(HitPoints):
    def __str__(self) -> str:
        return "average"


def wants_average(keys: Mapping[str, Any]) -> bool:
    return isinstance(keys.get("hp"), _Average)


def _read_hit_points(text: str, scope: Scope) -> Any:
    usual = next(key.kind for key in BODY_KEYS if key.name == "hp" and key.kind)
    return _Average() if fold(text) == "average" else usual.read(text, scope)


def _read_classes(text: str, scope: Scope) -> tuple[ClassLevels, ...]:
    """A level that was not given is 0."""
    classes: dict[str, ClassLevels] = {}
    for part in list_of(names_of("classes")).read(text.replace("/", ","), scope):
        if not (found := _CLASS.fullmatch(part)) or found["name"] in classes:
            raise NotUnderstood(f'"{shorten(text)}" must name each class once, as in "fighter 5,rogue 4"')
        level = read_whole(found["level"], 1, HIGHEST_LEVEL) if found["level"] else 0
        classes[found["name"]] = ClassLevels(found["name"], level, found["subclass"] or "")
    return tuple(classes.values())


def _known_names(names: Callable[[Book, Scope], Iterable[str]]) -> Kind:
    def suggest(scope: Scope) -> list[str]:
        try:
            return list(names(Book(scope.store), scope))
        except NotUnderstood:
            # A broken homebrew file is reported when the command is given, and not at each key.
            return list(names(Book(), scope))

    return Kind("NAME", lambda text, scope: fold(read_name(text, scope)), suggest)


def names_of(kind: str) -> Kind:
    return _known_names(lambda book, scope: book.all(kind))


def styles(book: Book) -> list[str]:
    return [name for name, table in book.all("features").items() if table.get("style")]


def _every_option(book: Book, scope: Scope) -> Iterator[str]:
    yield from (name for name in book.loose_features() if name not in styles(book))
    for table in (*book.all("classes").values(), *book.all("subclasses").values()):
        yield from (fold(name) for name, feature in table.get("features", {}).items() if "option" in feature)


HIT_POINTS = Key(
    "hp",
    Kind("N", _read_hit_points, lambda scope: ("average", "roll")),
    "Hit points: `20`, `12/20`, `roll`, or `average` for its class and level.",
)
HERO_KEYS = (
    Key(
        "class",
        Kind("NAME", _read_classes, names_of("classes").suggest),
        'Gives saves, slots, hit dice and features. `"fighter 5,rogue 4"` gives several, and the level.',
    ),
    Key("subclass", list_of(names_of("subclasses")), "The default is the SRD's. `none` leaves its features out."),
    Key("race", names_of("races"), "Gives its traits. Scores are taken as given."),
    Key("style", list_of(_known_names(lambda book, scope: styles(book))), "Fighting style."),
    Key("features", changing_list(_known_names(_every_option)), "Chosen features: invocations, metamagic, items."),
)
_CAREER_KEYS = frozenset(key.name for key in HERO_KEYS)
# What the numbers in a feature are worked out from.
_BEARING = _CAREER_KEYS | {"level", "prof", "spell-dc", "caster", "attack", *ABILITIES}


def _levelled(classes: Sequence[ClassLevels], level: int | None) -> tuple[ClassLevels, ...]:
    """The first class with no level of its own takes what the others leave, or else the last does."""
    at = next((index for index, each in enumerate(classes) if not each.level), len(classes) - 1)
    levels = [each.level or 1 for each in classes]
    if level and classes:
        levels[at] += level - sum(levels)
    if sum(levels) > HIGHEST_LEVEL:
        raise NotUnderstood(f"Classes go up to level {HIGHEST_LEVEL} in all")
    if min(levels, default=1) < 1:
        raise NotUnderstood(f"Level {level} is too low for {listed(each.name for each in classes)}: give class= too")
    return tuple(changed(each, level=own) for each, own in zip(classes, levels, strict=True))


def _with_subclasses(book: Book, classes: Sequence[ClassLevels], names: Sequence[str]) -> list[ClassLevels]:
    """A known subclass finds its own class, and any others go to the rest in order."""
    if not names:
        return [changed(each, subclass="none") for each in classes]
    placed = {each.name: name for each in classes for name in names if book.subclass(each.name, name)}
    others = (name for name in names if name not in placed.values())
    return [changed(each, subclass=placed.get(each.name) or next(others, each.subclass)) for each in classes]


def career_given(book: Book, sheet: LondolonSheet, keys: Mapping[str, Any]) -> Career:
    """The sheet's career with these keys applied."""
    career, level = sheet.career, keys.get("level")
    classes = list(career.classes)
    if "class" in keys:
        had = {each.name: each.subclass for each in classes}
        classes = [changed(each, subclass=each.subclass or had.get(each.name, "")) for each in keys["class"]]
        if not all(each.level for each in classes):
            level = level or max(level_of(sheet) or 0, sum(each.level or 1 for each in classes))
        elif classes and level not in (None, total := sum(each.level for each in classes)):
            raise NotUnderstood(f"level={level} does not agree with the classes, which come to {total}")
    if "subclass" in keys:
        if not classes:
            raise NotUnderstood("A subclass needs a class: give class= too")
        classes = _with_subclasses(book, classes, keys["subclass"])
    race = keys.get("race", career.race)
    return changed(
        career,
        classes=_levelled(classes, level),
        race="" if race == "none" else race,
        styles=keys.get("style", career.styles),
        features=keys["features"].applied(career.features) if "features" in keys else career.features,
    )


def _unknown(book: Book, sheet: LondolonSheet) -> Iterator[tuple[str, str, Iterable[str]]]:
    """Each name that brings nothing, with its kind and the names that would."""
    career = sheet.career
    for each in career.classes:
        if each.name not in book.all("classes"):
            yield "class", each.name, book.all("classes")
        elif each.subclass not in ("", "none") and not book.subclass(each.name, each.subclass):
            yield f"{each.name} subclass", each.subclass, book.all("subclasses")
    if career.race and not book.race(career.race):
        yield "race", career.race, book.all("races")
    open_to_it = [*book.loose_features(), *(name for _, names in options(book, sheet).values() for name in names)]
    yield from (("style", name, styles(book)) for name in career.styles if name not in open_to_it)
    yield from (("feature", name, open_to_it) for name in career.features if name not in open_to_it)


def _remarks(book: Book, one: Fighter, sheet: LondolonSheet, keys: Mapping[str, Any]) -> Iterator[str]:
    said = [each[:2] for each in _unknown(book, one.sheet)]
    for kind, name, known in _unknown(book, sheet):
        if (kind, name) not in said:
            yield f'{one.name}\'s {kind} "{name}" is only a name here, with no features{did_you_mean(name, known)}'
    if "class" in keys and sheet.scores == _BLANK.scores and "spell-dc" not in keys:
        tables = (book.all("classes").get(each.name, {}) for each in sheet.career.classes)
        if key := next((table["ability"] for table in tables if "ability" in table), ""):
            dc = 8 + sheet.block.proficiency
            yield f"{one.name}'s {key.title()} counts as 10, for a DC of {dc}, until you set {key}="


def _following(now: T, old: T, new: T, blank: T) -> T:
    """A figure follows the career, unless the GM has made it something else."""
    return new if now in (old, blank) else now


def _with_features(sheet: LondolonSheet, gains: Gains, lost: Sequence[str]) -> tuple[Ability, ...]:
    """Features whose homebrew file is `lost` stay as they are. So does an attack of the GM's with a feature's name."""
    own = [each for each in sheet.block.abilities if not each.origin or any(each.origin in name for name in lost)]
    own = [each for each in own if each.attack or each.name not in gains.abilities]
    names = {each.name for each in own}
    return (*own, *(each for name, each in gains.abilities.items() if name not in names))


def _with_gains(sheet: LondolonSheet, old: Gains, new: Gains, keys: Mapping[str, Any]) -> LondolonSheet:
    def figure(key: str, now: Any, field: str) -> Any:
        was, will_be, blank = (getattr(each, field) for each in (old, new, Gains()))
        return now if key in keys or was == will_be else _following(now, was, will_be, blank)

    casting = sheet.block.spellcasting or Spellcasting()
    kept = [name for name in casting.prepared if name in new.spells or name not in old.spells]
    daily = {name: uses for name, uses in casting.per_day.items() if name not in old.daily_spells}
    casting = changed(
        casting,
        level=sheet.career.level or casting.level,
        ability=figure("caster", casting.ability, "caster"),
        slots=figure("slots", casting.slots, "slots"),
        prepared=tuple(dict.fromkeys((*kept, *(name for name in new.spells if name not in old.spells)))),
        at_will=(*(name for name in casting.at_will if name not in (*old.at_will, *new.at_will)), *new.at_will),
        per_day=daily | new.daily_spells,
    )
    saves = (*(name for name in sheet.trained_saves if name not in old.saves), *new.saves)
    return changed(
        sheet,
        block=changed(sheet.block, spellcasting=None if casting == Spellcasting() else casting),
        trained_saves=sheet.trained_saves if "saves" in keys or old.saves == new.saves else tuple(dict.fromkeys(saves)),
        attacks=figure("attacks", sheet.attacks, "attacks"),
        speed=figure("speed", sheet.speed, "speed"),
        size=figure("size", sheet.size, "size"),
    )


def _with_proficiency(one: Fighter, sheet: LondolonSheet, keys: Mapping[str, Any]) -> LondolonSheet:
    """A monster's goes by its challenge rating."""
    level, usual = level_of(sheet), _BLANK.block.proficiency
    if not level or {"level", "class"}.isdisjoint(keys) or "prof" in keys or (sheet.block.challenge and not one.hero):
        return sheet
    bonus = _following(sheet.block.proficiency, proficiency_at(level_of(one.sheet) or 1), proficiency_at(level), usual)
    return changed(sheet, block=changed(sheet.block, proficiency=bonus))


def with_maximum(sheet: LondolonSheet, most: int) -> LondolonSheet:
    """Its wounds stay as they are, though a lower maximum does not fell it."""
    wounds = sheet.taken if sheet.hp is None or sheet.max_hp is None else sheet.max_hp - sheet.hp
    return changed(sheet, max_hp=most, hp=max(1, most - wounds) if sheet.status == "up" else 0, taken=0)


def _with_hit_points(book: Book, one: Fighter, sheet: LondolonSheet, keys: Mapping[str, Any]) -> LondolonSheet:
    is_average = sheet.max_hp == one.sheet.max_hp and sheet.career.average_hp
    is_average = "max-hp" not in keys and (is_average or wants_average(keys))
    if most := is_average and average_hit_points(book, sheet):
        sheet = with_maximum(sheet, most)
    elif wants_average(keys) and not sheet.block.hit_dice:
        raise NotUnderstood(f"hp=average needs a class whose hit die is known, and {one.name} has none: give hp=N")
    return changed(sheet, career=changed(sheet.career, average_hp=bool(most)))


def with_career(
    play: LondolonPlay, one: Fighter, sheet: LondolonSheet, keys: Mapping[str, Any], *, fresh: bool
) -> LondolonSheet:
    """`sheet` has had the other keys applied, and `one` has not."""
    if sheet.career == NO_CAREER and _CAREER_KEYS.isdisjoint(keys) and not wants_average(keys):
        return _with_proficiency(one, sheet, keys)
    book = Book(play.store)
    sheet = _with_proficiency(one, changed(sheet, career=career_given(book, sheet, keys)), keys)
    if fresh or not _BEARING.isdisjoint(keys):
        # A kept hero may have come from an importer, which knows no homebrew.
        had_features = any(each.origin for each in one.sheet.block.abilities)
        gains, lost = gains_of(book, sheet), [name for _, name, _ in _unknown(book, sheet)]
        sheet = _with_gains(sheet, gains_of(book, one.sheet) if had_features else Gains(), gains, keys)
        sheet = changed(sheet, block=changed(sheet.block, abilities=_with_features(sheet, gains, lost)))
        for remark in _remarks(book, one, sheet, keys):
            play.emit(Remarked(remark))
    return _with_hit_points(book, one, sheet, keys)


def written(career: Career) -> dict[str, str]:
    """As keys."""
    return {
        "class": ", ".join(
            f"{each.name}{each.subclass and f' ({each.subclass})'} {each.level}" for each in career.classes
        ),
        "race": career.race,
        "style": ", ".join(career.styles),
        "features": ", ".join(career.features),
    }

"""`build=standard`: the scores, armour, weapons and spells of a whole hero, worked out as the keys that give them."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.body import ABILITIES
from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Scope, one_of
from rules.core.verbs import Key
from rules.londolon import data
from rules.londolon.heroes.book import Book, Table
from rules.londolon.heroes.career import proficiency_at
from rules.londolon.heroes.features import at_level, filled
from rules.londolon.heroes.keys import ListChange, career_given
from rules.londolon.state import Career, LondolonSheet

BUILD = Key("build", one_of("standard", "none"), "`standard` gives scores, armour, weapons and spells for its class.")
HIGHEST_SCORE, IMPROVEMENT = 20, 2
_PRIMAL_RISE = 4
_STYLE_BONUS = {"archery": 2, "dueling": 2, "defense": 1}
_BEARING = frozenset(("class", "level", "style", "prof", *ABILITIES))
Scores = tuple[int, ...]


def read_key(scope: Scope, name: str, text: str) -> Any:
    """A key's value, as if it had been typed."""
    return next(key.kind for key in scope.system.keys if key.name == name and key.kind).read(text, scope)


def _build(class_name: str) -> Table:
    return dict(data.load("builds")["classes"].get(class_name, {}))


def improvements(career: Career) -> int:
    """How many Ability Score Improvements its levels have brought."""
    usual = data.load("builds")["improvements"]
    return sum(at <= each.level for each in career.classes for at in _build(each.name).get("improvements", usual))


def improved(career: Career, scores: Scores, times: int = 1) -> Scores:
    """With the points spent as its first class would have them."""
    now = dict(zip(ABILITIES, scores, strict=True))
    for _ in range(IMPROVEMENT * times):
        for name in [name for name in _build(career.classes[0].name)["scores"] if now[name] < HIGHEST_SCORE][:1]:
            now[name] += 1
    return tuple(now.values())


def _scores(career: Career) -> Scores:
    first = career.classes[0]
    dealt = dict(zip(_build(first.name)["scores"], data.load("builds")["array"], strict=True))
    scores = improved(career, tuple(dealt[name] for name in ABILITIES), improvements(career))
    raised = at_level(_build(first.name).get("raised"), first.level) or ()
    return tuple(score + _PRIMAL_RISE * (name in raised) for name, score in zip(ABILITIES, scores, strict=True))


def _gathered(career: Career, key: str) -> list[str]:
    """All that its classes have listed up to their levels."""
    return [
        name
        for each in career.classes
        for level, text in _build(each.name).get(key, {}).items()
        if int(level) <= each.level
        for name in text.split(", ")
    ]


def _styles(book: Book, career: Career) -> tuple[str, ...]:
    styled = [each for each in career.classes if "style" in _build(each.name)]
    due = (each.name for each in styled if each.level >= book.all("classes")[each.name].get("style-level", 1))
    return tuple(dict.fromkeys(_build(name)["style"] for name in due))


def _weapon(name: str, die: str | None, numbers: Table, styles: Sequence[str]) -> str:
    weapon = data.load("builds")["weapons"][name]
    usual_die, kind = weapon["damage"].split()
    bonus = max(numbers[ability] for ability in weapon["by"])
    aim = _STYLE_BONUS["archery"] * ("archery" in styles and "shot" in weapon)
    duel = _STYLE_BONUS["dueling"] * ("dueling" in styles and "duel" in weapon)
    return f"{name} {bonus + numbers['prof'] + aim:+} {die or usual_die}{bonus + duel:+} {kind}"


def _gear(scope: Scope, career: Career, scores: Scores, prof: int) -> dict[str, Any]:
    """The keys that follow from its scores."""
    build, level = _build(career.classes[0].name), career.classes[0].level
    numbers = {"prof": prof} | {name: (score - 10) // 2 for name, score in zip(ABILITIES, scores, strict=True)}
    dice = {name: at_level(die, level) for name, die in build.get("dice", {}).items()}
    weapons = (_weapon(name, dice.get(name), numbers, career.styles) for name in build["weapons"])
    return {
        "ac": int(filled(at_level(build["ac"], level), numbers))
        + _STYLE_BONUS["defense"] * ("defense" in career.styles),
        "skills": read_key(scope, "skills", filled(build["skills"], numbers)),
        "attack": tuple(read_key(scope, "attack", text) for text in weapons),
    }


def _still_standard(sheet: LondolonSheet, old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Of the new gear, what replaces something that the GM has left as it was."""
    kept = {weapon.name for weapon, _ in old["attack"] if sheet.ability(weapon.name) == weapon}
    skills = {*sheet.block.skills.items(), *((name, None) for name in sheet.trained_skills)}
    is_kept = {"ac": sheet.ac == old["ac"], "skills": skills == {*old["skills"]}, "attack": bool(kept)}
    gear = {**new, "attack": tuple(each for each in new["attack"] if each[0].name in kept)}
    return {key: value for key, value in gear.items() if is_kept[key]}


def _list_change(old: Sequence[str], new: Sequence[str], typed: ListChange | None) -> ListChange:
    typed = typed or ListChange((), replaces=False)
    gained, lost = (name for name in new if name not in old), (name for name in old if name not in (*new, *typed.names))
    return typed if typed.replaces else changed(typed, names=(*gained, *typed.names), dropped=(*lost, *typed.dropped))


def with_build(scope: Scope, sheet: LondolonSheet, keys: Mapping[str, Any]) -> Mapping[str, Any]:
    """The keys, under those of the build. Later, what the GM has not changed follows its levels and scores."""
    old, is_new = sheet.career, keys.get("build") == "standard"
    if not (
        is_new or (old.build and "build" not in keys and {"class", "level", "style", "prof", *ABILITIES} & {*keys})
    ):
        return keys
    book = Book(scope.store)
    career = career_given(book, sheet, keys)
    if not (career.classes and _build(career.classes[0].name)):
        if is_new:
            raise NotUnderstood("build=standard needs one of the SRD's classes, as in class=fighter")
        return {**keys, "build": "none"}
    if is_new or sheet.scores == _scores(old):
        scores = _scores(career)
    else:
        scores = improved(career, sheet.scores, improvements(career) - improvements(old))
    scores = tuple(keys.get(name, score) for name, score in zip(ABILITIES, scores, strict=True))
    built: dict[str, Any] = dict(zip(ABILITIES, scores, strict=True))
    if "style" not in keys and (is_new or old.styles == _styles(book, old)):
        career = changed(career, styles=built.setdefault("style", _styles(book, career)))
    is_usual = is_new or sheet.block.proficiency == proficiency_at(old.level)
    gear = _gear(
        scope, career, scores, keys.get("prof", proficiency_at(career.level) if is_usual else sheet.block.proficiency)
    )
    if not is_new:
        gear = _still_standard(sheet, _gear(scope, old, sheet.scores, sheet.block.proficiency), gear)
    elif "max-hp" not in keys:
        built["hp"] = read_key(scope, "hp", "average")
    lists = {
        key: _list_change(() if is_new else _gathered(old, key), _gathered(career, key), keys.get(key))
        for key in ("spells", "features")
    }
    return {**built, **gear, **keys, **{key: each for key, each in lists.items() if each.names or each.dropped}}

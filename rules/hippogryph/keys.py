"""What `pc`, `add` and `set` accept, and how it changes a sheet."""

from collections.abc import Mapping
from typing import Any

from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import COUNT, NAME, YES_NO, Kind, one_of, whole
from rules.core.text import fold
from rules.core.verbs import Key
from rules.hippogryph.mechanics import hero_points
from rules.hippogryph.mechanics.elements import namesake, replacing
from rules.hippogryph.mechanics.skills import ATTRIBUTES, TRAITS, find_traits, read_skill
from rules.hippogryph.state import (
    OUT,
    SEVERITIES,
    TRACKS,
    UP,
    Approach,
    Boxes,
    Element,
    Fighter,
    HippogryphPlay,
    HippogryphSheet,
)

KEYS = (
    *(Key(short, whole(-999, 999), f"The {full.title()} modifier. Default 0.") for short, full in ATTRIBUTES.items()),
    Key("skill", Kind('"NAME +N"', read_skill), 'A skill and its rating, as in "Shoot (Bow) +1".', repeats=True),
    Key("element", NAME, "Something that is always true of the character.", repeats=True),
    Key("attack", TRAITS, "A usual attack, as in dex,shoot or cha,provoke,mental. The first is the default.", True),
    Key("defend", TRAITS, "What a physical defence usually adds. Default dex."),
    *(Key(track, whole(0, 999), f"How many {track} stress boxes it has. Default 3.") for track in TRACKS),
    *(Key(f"{track}-stress", COUNT, f"How many {track} boxes are marked.") for track in TRACKS),
    Key("complications", YES_NO, "Whether it can take complications. Default yes for a hero."),
    *(Key(severity, NAME, f"Give or reword its {severity} complication.") for severity in SEVERITIES),
    Key("hero-points", COUNT, "Default 3 for a hero. On a foe, this sets the guide's pool."),
    Key("status", one_of(UP, OUT), "Whether it is still in the scene."),
)


def equip(play: HippogryphPlay, member: Fighter, keys: Mapping[str, Any], *, fresh: bool) -> HippogryphSheet:
    sheet = changed(member.sheet.rested(), status=UP) if fresh else member.sheet
    sheet = changed(
        sheet,
        status=keys.get("status", sheet.status),
        takes_complications=keys.get("complications", sheet.takes_complications),
    )
    sheet = _with_stress(_with_elements(_with_traits(sheet, keys, member.name), keys, member.name), keys, member.name)
    if "hero-points" in keys:
        if not hero_points.uses_pool(member):
            return changed(sheet, hero_points=keys["hero-points"])
        if keys["hero-points"] != hero_points.guide_points(play.state):
            hero_points.set_pool(play, keys["hero-points"])
    return sheet


def _with_traits(sheet: HippogryphSheet, keys: Mapping[str, Any], owner: str) -> HippogryphSheet:
    skills = dict(sheet.skills)
    for name, rating in keys.get("skill", ()):
        skills[next((known for known in skills if fold(known) == fold(name)), name)] = rating
    attributes = {**sheet.attributes, **{short: keys[short] for short in ATTRIBUTES if short in keys}}
    sheet = changed(sheet, attributes=attributes, skills=skills)
    if "attack" in keys:
        sheet = changed(sheet, attacks=tuple(_approach(sheet, words, owner) for words in keys["attack"] if words))
    if "defend" in keys:
        sheet = changed(sheet, defence=find_traits(sheet, keys["defend"], owner))
    return sheet


def _approach(sheet: HippogryphSheet, words: tuple[str, ...], owner: str) -> Approach:
    traits = [word for word in words if fold(word) != "mental"]
    return Approach(find_traits(sheet, traits, owner), mental=len(traits) < len(words))


def _with_elements(sheet: HippogryphSheet, keys: Mapping[str, Any], owner: str) -> HippogryphSheet:
    elements = sheet.elements
    for name in keys.get("element", ()):
        elements = replacing(elements, changed(namesake(elements, name) or Element(name), lasting=True))
    for severity in SEVERITIES:
        if name := keys.get(severity):
            old = sheet.complication(severity) or Element(name, lasting=True, severity=severity)
            elements = tuple(each for each in elements if each.severity != severity)
            if namesake(elements, name):
                raise NotUnderstood(f'{owner} has "{name}" already: word the complication another way')
            elements = (*elements, changed(old, name=name))
    return changed(sheet, elements=elements)


def _with_stress(sheet: HippogryphSheet, keys: Mapping[str, Any], owner: str) -> HippogryphSheet:
    for track in TRACKS:
        size = keys.get(track, sheet.boxes(track).size)
        marked = keys.get(f"{track}-stress", min(size, sheet.boxes(track).marked))
        if marked > size:
            raise NotUnderstood(f"{owner} can mark only {size} {track} stress: {track}= adds boxes")
        sheet = sheet.with_boxes(track, Boxes(size, marked))
    return sheet

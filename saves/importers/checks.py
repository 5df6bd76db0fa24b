"""Checking what was read against what was there, so that nothing is misread in silence.

A note's reason names no creature, so that the many alike of one import can be summed up.
"""

import re
from collections.abc import Iterator

from rules.core.encounter import Creature
from rules.core.text import shorten
from rules.londolon.reader.defences import read_condition_immunities
from rules.londolon.reader.prose import one_line, regular, sentences
from rules.londolon.reader.saves import first_call, is_same
from rules.londolon.reader.statblock import Draft, read_creature, read_size, unread
from rules.londolon.statblock import Ability, StatBlock
from rules.londolon.state import LondolonSheet
from saves.importers.base import Found, Noted, place
from saves.importers.heroes import Hero, with_hero

# A bonus and then dice, in any language. Matches "+5 al ataque. impacto: 7 (1d8+3)" and "melee weapon attack: pb".
_LIKE_AN_ATTACK = re.compile(
    r"^[^.]{0,80}(?<![\w)] )(?<![\w)])\+ ?\d{1,2}\b.{0,120}\d[dw]\d|^[^.]{0,80}\+\d{1,2} to hit\b(?! with)"
    r"|^(?:melee|ranged) [a-z ]{0,24}attack(?: roll)?:"
)
# Matches "dc 13 luck saving throw" and "salvación de destreza cd 13".
_LIKE_A_SAVE = re.compile(r"(?<!save )\bdc \d\d? \w{1,15} sav|saving throw: dc|\b(?:cd|sg|dd) \d\d?\b")
# Matches "hit: 7 (1d8".
_HIT_WITH_DICE = re.compile(r"\bhit: ?[\d (]{1,8}d\d")
# Matches "flat-footed 14" and "Fort +5, Ref +2".
_OTHER_GAME = re.compile(r"[Ff]lat-[Ff]ooted \d|\bFort\W{1,4}\d{1,2}\W{1,4}Ref\b")
# Matches "walk nan ft" and "fly".
_BARE_MOVEMENT = re.compile(r"(?:walk|burrow|climb|fly|swim)\b\D*|\D* ft")
_UNCOUNTED_RECHARGE = re.compile(r"\(recharge[^()]{0,60}\)$")
_LEFT_AS_TEXT = "it reads like {}, but is kept only as text"
_MOST_WORDS_IN_A_NAME = 9


def read_draft(draft: Draft, hero: Hero | None = None) -> list[Found]:
    """The creature, then any notes on it. Raises NotUnderstood as `read_creature` does."""
    creature = read_creature(draft)
    doubts = [Noted(place(creature.name, what), why) for what, why in _doubts(draft, creature)]
    return [*(with_hero(creature, hero) if hero else [creature]), *doubts]


def of_another_game(text: str) -> list[str]:
    """A reason for a note, if a stat block's figures are of a game that no system here plays."""
    return ["it seems to be for Pathfinder or the third edition, whose numbers differ"] * bool(_OTHER_GAME.search(text))


def _doubts(draft: Draft, creature: Creature) -> Iterator[tuple[str, str]]:
    """Each as the words at fault, if any, and the reason."""
    sheet = creature.sheet
    assert isinstance(sheet, LondolonSheet)
    if creature.name.endswith(":") or len(creature.name.split()) > _MOST_WORDS_IN_A_NAME:
        yield "", "its name reads like prose: check where its stat block starts and ends"
    if not creature.hero:
        yield from (("", why) for why in _gaps(draft, sheet))
    yield from _figures(draft, sheet)
    yield from _lists(draft, sheet.block)
    for ability in sheet.block.abilities:
        if why := _ability(ability):
            yield ability.name, why


def _gaps(draft: Draft, sheet: LondolonSheet) -> Iterator[str]:
    if not any(draft.scores):
        yield "no ability scores were found, so each is 10"
    elif not all(draft.scores):
        yield "some of its ability scores were not found, so those are 10"
    if sheet.max_hp is None:
        yield "no hit points were found"
    if sheet.ac is None:
        yield "no armour class was found"


def _figures(draft: Draft, sheet: LondolonSheet) -> Iterator[tuple[str, str]]:
    for printed, what in ((draft.hp, "hit points"), (draft.ac, "armour class")):
        if unread(printed):
            yield one_line(printed), f"only the first number of its {what} is read"
    if re.search("[A-Za-z]", draft.speed) and not re.search(r"\d", draft.speed):
        yield one_line(draft.speed), "its speed has no number, so it is 30 feet"
    elif any(map(_BARE_MOVEMENT.fullmatch, _items(draft.speed))):
        yield one_line(draft.speed), "one of its speeds has no number"
    # One word alone is a type, from a format that keeps no size.
    if not read_size(draft.kind) and len("".join(_items(draft.kind)[:1]).split()) > 1:
        yield shorten(one_line(draft.kind)), "its size cannot be read, so it is Medium"
    if re.search(r"\w", draft.challenge) and not sheet.block.challenge:
        yield one_line(draft.challenge), "its challenge rating cannot be read"


def _items(printed: str) -> list[str]:
    """The parts of a list, without the remarks in brackets."""
    parts = re.split(r"[,;](?!\d)", re.sub(r"\([^()]{0,99}\)", "", regular(one_line(printed))))
    return [item for part in parts if (item := part.strip(" .-")) not in ("", "none")]


def _lists(draft: Draft, block: StatBlock) -> Iterator[tuple[str, str]]:
    for printed, read, what in ((draft.saves, block.saves, "saving throws"), (draft.skills, block.skills, "skills")):
        if sum(len(re.findall(r"\d+", item)) or 1 for item in set(_items(printed))) > len(read):
            yield one_line(printed), f"some of its {what} cannot be read"
    for item in _items(draft.condition_immunities):
        if not read_condition_immunities(item):
            yield shorten(item), "this is no condition, so the immunity to it is left out"
    for defence in (*block.resistances, *block.immunities, *block.vulnerabilities):
        if not defence.types and not any(each in defence.text.lower() for each in block.condition_immunities):
            yield shorten(defence.text), "this defence is kept only as text, for you to apply"


def _ability(ability: Ability) -> str:
    words = regular(ability.text[:2000])
    if not ability.limit and _UNCOUNTED_RECHARGE.search(words):
        return "its recharge is kept only as text, for you to count"
    if ability.routines or ability.uses or "spellcasting" in ability.name.lower():
        return ""
    if ability.name.lower() == "multiattack":
        return _LEFT_AS_TEXT.format("a routine of attacks")
    if not ability.attack and ability.section != "trait" and _LIKE_AN_ATTACK.search(words):
        return _LEFT_AS_TEXT.format("an attack")
    if ability.attack and not ability.attack.damage and _HIT_WITH_DICE.search(words):
        return "its damage cannot be read"
    if not (ability.save or ability.deferred_save):
        return _LEFT_AS_TEXT.format("a saving throw") if _LIKE_A_SAVE.search(words) else ""
    return "only the first of its saving throws is rolled" if any(map(_has_two_saves, sentences(words))) else ""


def _has_two_saves(sentence: str) -> bool:
    first = first_call(sentence)
    second = first and first_call(sentence[first.end() :])
    return bool(first and second and not is_same(first, second))

"""Finding combatants by what the GM typed, and handing out tags."""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from rules.core.encounter import FOES, PARTY, AnyCombatant, AnyEncounter
from rules.core.errors import Ambiguous, NotUnderstood
from rules.core.field import Occupants, occupants_of
from rules.core.text import did_you_mean, either, fold, quote, shorten

_WORD_START = re.compile(r"(?<![\w'])(?=\S)")


def free_tags(state: AnyEncounter) -> Iterator[str]:
    """A to Z, then AA, skipping any that this fight has used."""
    taken = {state[who].tag for who in (*state.combatants, *state.reserved)}
    tags = ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    return (tag for tag in tags if tag not in taken)


def split_number(text: str) -> tuple[str, int | None]:
    """Part `Goblin 2` or `g2` into its words and its number."""
    stem = text.rstrip("0123456789")
    if stem == text or not stem.strip() or len(text) - len(stem) > 9:
        return text, None
    return stem.rstrip(), int(text[len(stem) :])


def exactly_named(state: AnyEncounter, text: str) -> AnyCombatant | None:
    wanted = fold(text)
    return next((one for one in state.combatants.values() if fold(one.name) == wanted), None)


def matching(state: AnyEncounter, text: str) -> list[AnyCombatant]:
    """Everyone that one name could mean, by the first of these that fits: exact name, tag, start of a word."""
    everyone = state.combatants.values()
    if exact := exactly_named(state, text):
        return [exact]
    wanted = fold(text)
    stem, number = split_number(wanted)
    return (
        [one for one in everyone if one.tag == text.removeprefix("'")]
        or [one for one in everyone if number is not None and _is_numbered(one, stem, number)]
        or [one for one in everyone if number is None and wanted and starts_a_word(one.name, wanted)]
        or [one for one in everyone if one.tag == text.upper()]
    )


def starts_a_word(name: str, folded: str) -> bool:
    name = fold(name)
    return folded in name and any(name.startswith(folded, start.start()) for start in _WORD_START.finditer(name))


def _is_numbered(combatant: AnyCombatant, stem: str, number: int) -> bool:
    words, own_number = split_number(combatant.name)
    return own_number == number and starts_a_word(words, stem)


def find_one(state: AnyEncounter, text: str) -> AnyCombatant:
    found = matching(state, text)
    if len(found) > 1:
        raise Ambiguous(f'"{text}" could be {either(f"{one.name} ({one.tag})" for one in found)}')
    if not found:
        near = did_you_mean(text, (one.name for one in state.combatants.values()))
        raise NotUnderstood(f'Nobody here is called "{shorten(text)}"{near}')
    return found[0]


def find_group(state: AnyEncounter, text: str) -> list[AnyCombatant] | None:
    """The members of `party`, `foes`, `goblin*`, a zone or a prepared group, or None if the text is none."""
    wanted = fold(text)
    if exactly_named(state, text):
        return None
    if wanted in (PARTY, FOES):
        members = [one for one in state.present() if one.side == wanted]
    elif wanted.endswith("*"):
        members = [one for one in state.combatants.values() if starts_a_word(one.name, wanted[:-1].strip())]
        # Those who wait off stage are meant only if nobody on stage fits.
        members = [one for one in members if not one.waiting] or members
    elif everyone_there := find_occupants(state, text):
        members = [state[who] for who in everyone_there]
    else:
        return _prepared_group(state, text) or None
    if not members:
        raise NotUnderstood(f'Nobody here fits "{shorten(text)}"')
    return members


def find_occupants(state: AnyEncounter, text: str) -> Occupants | None:
    """Everyone who is still in the zone with exactly this name, or None if the text names no zone."""
    zone = state.field.named(text) if state.field else None
    if zone is None or any(one.tag == text for one in state.combatants.values()):
        return None
    members = [one.id for one in state.present() if one.zone == zone and not one.sheet.finished]
    if not members:
        raise NotUnderstood(f"Nobody is in {zone}")
    return occupants_of(zone, members)


def _prepared_group(state: AnyEncounter, text: str) -> list[AnyCombatant]:
    """Those who wait under this name, or else who entered under it. A tag, or anyone else on stage, comes first."""
    wanted, everyone = fold(text), state.combatants.values()
    members = [one for one in everyone if one.waiting and fold(one.waiting) == wanted]
    members = members or [one for one in everyone if one.came_with and fold(one.came_with) == wanted]
    if members and any(one.tag == text or not (one.waiting or one in members) for one in matching(state, text)):
        return []
    return members


def reference(state: AnyEncounter, combatant: AnyCombatant) -> str:
    """The shortest sure way to name a combatant in a command: its tag, unless that is someone's name."""
    namesake = exactly_named(state, combatant.tag)
    return combatant.tag if namesake is None or namesake.id == combatant.id else quote(combatant.name)

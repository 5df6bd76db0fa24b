"""Reading the rest of an ability's prose: its small print into fields, and its rules into the effects language."""

import re
from functools import lru_cache

from attrs import evolve

from rules.londolon.reader import lasting, small_print, wordings
from rules.londolon.reader.prose import regular
from rules.londolon.reader.saves import first_call
from rules.londolon.statblock import Ability

_MOST_READ = 5000
# The commonest text by far, in which there is nothing more to find. Matches "7 (2d6) fire damage plus 1 cold damage."
_ONLY_DAMAGE = re.compile(r"(?:\d[\d (d)+-]{0,20} [a-z]{4,11} damage(?: plus |\.?$))+")
_OFFERS = re.compile(r"one of the following(?! spells)|one of:|(?:detailed|described|sequence) below")
_WORD = re.compile(r"[a-z]+")


def _given(ability: Ability, words: str) -> dict[str, str]:
    """The slots that every wording may use."""
    save, attack = ability.save, ability.attack
    first = next((each for each in save.inflicts if each.condition != "prone"), None) if save else None
    return {
        "when": "on failed save" if save else "on hit" if attack or "attack hits" in words else "on use",
        "own": "_".join(_WORD.findall(ability.name.partition("(")[0].lower())[:4]),
        "save": f"{save.ability} {save.dc}" if save else "",
        "five_or_lower": str(save.dc - 5) if save and save.dc > 5 else "",
        "as_long": lasting.duration_of(first) if first else "",
        "first": first.condition if first else "",
        "attacks": "yes" * bool(attack),
        "other": "yes" * any(each.when == "other" for each in (attack.alternatives if attack else ())),
        "repeats": "yes" * bool(first and first.repeat_save),
        "limited": "yes" * bool(ability.limit),
        "edge": "start",
        "healing": str(ability.healing or ""),
        "dice_again": ", ".join(
            f"target takes {part.dice.plus(-part.dice.flat)} {part.type}" for part in (attack.damage if attack else ())
        ),
    }


def _with_conditions(ability: Ability, words: str, given: dict[str, str]) -> tuple[Ability, list[str]]:
    """Each condition goes with the save or the hit that gives it, or else in a clause."""
    attack, save = ability.attack, ability.save
    clauses: list[str] = []
    call = first_call(words) if save else None
    if attack:
        hit = small_print.hit_text(words[: call.start()] if call else words)
        inflicts, clauses = lasting.with_rules(attack.inflicts, hit, {**given, "when": "on hit"})
        attack = evolve(attack, inflicts=tuple(inflicts))
    if save and call:
        inflicts, more = lasting.with_rules(save.inflicts, words[call.start() :], given)
        save, clauses = evolve(save, inflicts=tuple(inflicts)), clauses + more
    if not (attack or save or ability.routines) and ability.section != "trait":
        inflicts, clauses = lasting.with_rules((), words, {**given, "own": ""})
        clauses += [f"{given['when']}: target {lasting.as_outcome(each)}" for each in inflicts]
    return evolve(ability, attack=attack, save=save), clauses


def offers_options(ability: Ability) -> bool:
    """The rules in its text are those of its options, which are read on their own."""
    return ability.section != "trait" and not ability.attack and bool(_OFFERS.search(ability.text[:300]))


@lru_cache(maxsize=1024)
def with_features(ability: Ability) -> Ability:
    """It can be read again, as when its section has changed, and one from an older save gets all that it lacks."""
    words = regular(ability.text[:_MOST_READ])
    ability = small_print.with_small_print(ability, words)
    is_plain = ability.attack and _ONLY_DAMAGE.fullmatch(small_print.hit_text(words))
    if is_plain or "spellcasting" in ability.name.lower() or offers_options(ability):
        return evolve(ability, does="")
    given = _given(ability, words)
    ability, clauses = _with_conditions(ability, words, given)
    table = "trait" if ability.section == "trait" and not ability.cue else "action"
    lines = [each.fill(each.wording.does, given) for each in wordings.found_in(table, ability.name, words)]
    return evolve(ability, does="; ".join(dict.fromkeys(filter(None, (*clauses, *lines)))))

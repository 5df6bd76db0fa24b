"""The top of a stat block: its armour class, hit points, scores and the other labelled lines."""

import re
from typing import Any

from attrs import evolve

from rules.core.body import ABILITIES
from rules.core.text import MINUS_SIGNS
from rules.londolon.reader.prose import ABILITY
from rules.londolon.reader.statblock import Draft

_LABELS = {
    "ac": "Armou?r Class|AC",
    "initiative": "Initiative",
    "hp": "Hit Points|HP",
    "speed": "Speed",
    "scores": r"(?:Str|Strength)(?=:? (?:[+−–-]?\d|(?i:dex)))",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "vulnerabilities": "(?:Damage )?Vulnerabilit(?:y|ies)|Vulnerable",
    "resistances": "(?:Damage )?Resistances?|Resistant",
    "condition_immunities": "Condition Immunit(?:y|ies)",
    "immunities": "(?:Damage )?Immunit(?:y|ies)|Immune",
    "gear": "Gear",
    "senses": "Senses",
    "languages": "Languages?",
    "challenge": "Challenge(?: Rating)?|CR",
    "proficiency": r"Proficiency(?: Bonus)?(?: \(PB\))?|PB",
}
LABEL = re.compile(
    r"\b(?=(?-i:[A-Z]))(?:" + "|".join(f"(?P<{field}>{words})" for field, words in _LABELS.items()) + r")(?![\w]) ?:?",
    re.I,
)
_COLUMN_HEADS = re.compile(r"\b(?:MOD\sSAVE|Mod\sSave|Ability\sScore)\b")
_ASIDE = re.compile(r"\([^()]{0,20}\)")
# A score, then any modifier and save. Matches "dex 14" and "dex 14 +2 +4".
_LABELLED_SCORE = re.compile(rf"\b({ABILITY}):? ([+-]?\d{{1,2}})\b(?: [+-]?\d{{1,2}} ([+-]?\d{{1,2}})\b)?")


def with_figures(draft: Draft, text: str) -> Draft:
    """Labels are found wherever they stand, since a PDF breaks its lines anywhere."""
    text = " ".join(_COLUMN_HEADS.sub("", text).split())
    labels: dict[str, re.Match[str]] = {}
    for label in LABEL.finditer(text):
        labels.setdefault(label.lastgroup or "", label)
    ends = [*(label.start() for label in labels.values()), len(text)][1:]
    figures: dict[str, Any] = {
        field: text[label.start() if field == "scores" else label.end() : end].strip(" ;,")
        for (field, label), end in zip(labels.items(), ends, strict=True)
    }
    figures.pop("gear", None)
    if "scores" in figures:
        figures |= _scores(_ASIDE.sub("", figures["scores"].lower().translate(MINUS_SIGNS)))
    return evolve(draft, **figures)


def _scores(table: str) -> dict[str, Any]:
    labelled = {ability[:3]: (score, save) for ability, score, save in _LABELLED_SCORE.findall(table)}
    if len(labelled) == len(ABILITIES):
        scores = {"scores": [labelled[ability][0] for ability in ABILITIES]}
        saves = ", ".join(f"{ability} {save}" for ability, (_, save) in labelled.items() if save)
        return {**scores, "saves": saves} if saves else scores
    plain, signed = re.findall(r"(?<![\d+-])\d{1,3}", table), re.findall(r"[+-]\d{1,2}", table)
    if len(signed) >= len(ABILITIES) > len(plain):
        # Some games print only the modifiers.
        return {"scores": signed[: len(ABILITIES)]}
    return {"scores": plain}

"""A whole stat block. Every format is turned into a `Draft` of printed text, and that is read here."""

import re
from collections.abc import Sequence

from attrs import frozen

from rules.core.body import ABILITIES, SIZES, average_hit_points
from rules.core.dice import Dice
from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.text import shorten
from rules.londolon.reader.abilities import Entry, read_entries
from rules.londolon.reader.challenge import proficiency_for, read_challenge
from rules.londolon.reader.damage import DICE, read_dice
from rules.londolon.reader.defences import granted, read_condition_immunities, read_defences
from rules.londolon.reader.prose import ABILITY, NUMBER, number, one_line, regular
from rules.londolon.reader.spellcasting import read_spellcasting, with_lists
from rules.londolon.statblock import USUAL_LEGENDARY_ACTIONS, StatBlock
from rules.londolon.state import LondolonSheet

_LONGEST_NAME = 120
# A figure that is whole, and not the start of dice or a sum. Matches "15 (leather)", "1,200" and "1 200".
_LEADING = re.compile(r"(\d{1,3}(?:,\d{3})+|\d{1,2}[ ']\d{3}|\d{1,6})(?:\.0)?(?![\dd]|[.,]\d| ?\+ ?[a-z\d])")
# After a figure, a second that may be as much its value. Matches "/60", " or 15" and "k".
_MORE_FIGURES = re.compile(r" ?(?:[-/x×*\[]|or|to)? ?\d|[a-z](?![a-z])")
_HIT_DICE = re.compile(rf"(?<!\w)(?=\d){DICE}")
# Older games count armour downwards, and print ours beside it. Matches "7 [12]".
_ASCENDING = re.compile(r"^-?\d ?\[(\d{1,2})\]")
# Matches "fly 50 ft".
_FLIGHT = re.compile(r"\bfly (\d{1,3}) ?f")
# The first speed, in any language, unless it is of another kind. Matches "30 ft" and "caminando 7,5 m".
_WALK = re.compile(
    r"(?:^(?!\D{0,20}(?:fly|swim|climb|burrow|hover))\D{0,20}|\bwalk(?:ing)?:? )"
    r"(?P<distance>\d{1,4}(?:[.,]5)?)(?P<metres> ?(?:m|met(?:er|re|ro)s?)\b)?"
)
_FEET_IN_A_METRE = 5 / 1.5
_SIGNED = r" ?:? ?([+-]? ?\d{1,2})(?![\dd])"
# Matches "dex +5" and "wisdom: -1".
_SAVE = re.compile(rf"\b({ABILITY})\.?{_SIGNED}")
# Matches "sleight of hand +4".
_SKILL = re.compile(rf"\b([a-z][a-z ]{{2,20}}?){_SIGNED}")
# Matches "can take three legendary actions" and "legendary action uses: 3".
_LEGENDARY_COUNT = re.compile(
    rf"\b({NUMBER}) legendary actions?\b(?! can be)|legendary action(?: uses: |s \()(\d{{1,2}})"
)
_SIZE = re.compile(rf"\b(?:{'|'.join(SIZES)})\b")
_SIZE_WORDS = re.compile(rf"^(?:(?:{'|'.join(SIZES)}|or)[.,]? ){{1,3}}")


@frozen(kw_only=True)
class Draft:
    """A stat block's lines as they would be printed, such as `hp="7 (2d6)"`. Only the name is required."""

    name: str
    # The size, then the type: "Small humanoid (goblinoid), neutral evil".
    kind: str = ""
    ac: str = ""
    hp: str = ""
    speed: str = ""
    # In the order of ABILITIES, or none.
    scores: Sequence[str] = ()
    # The whole bonus, Dex included.
    initiative: str = ""
    saves: str = ""
    skills: str = ""
    vulnerabilities: str = ""
    resistances: str = ""
    # Conditions may be among them, as the 2024 rules print it.
    immunities: str = ""
    condition_immunities: str = ""
    senses: str = ""
    languages: str = ""
    challenge: str = ""
    proficiency: str = ""
    entries: Sequence[Entry] = ()
    # The text that introduces the legendary actions.
    legendary: str = ""
    # For formats that list these apart from the Spellcasting trait: "light, shield" and "4,3,2".
    spells: str = ""
    slots: str = ""
    hero: bool = False
    current_hp: str = ""


def read_creature(draft: Draft) -> Creature:
    """Raises NotUnderstood if there is no name, or a number that is given cannot be read."""
    name = one_line(draft.name)
    if not name or len(name) > _LONGEST_NAME:
        raise NotUnderstood(f"its name is over {_LONGEST_NAME} characters" if name else "it has no name")
    hit_dice = _hit_dice(draft.hp)
    only_dice = hit_dice is not None and _HIT_DICE.match(_words(draft.hp).lstrip("("))
    max_hp = average_hit_points(hit_dice) if hit_dice and only_dice else _leading(draft.hp, "hit points") or None
    current = _leading(draft.current_hp, "current hit points")
    scores = _scores(draft.scores)
    modifiers = {ability: (score - 10) // 2 for ability, score in zip(ABILITIES, scores, strict=True)}
    sheet = LondolonSheet(
        hp=max_hp if current is None or max_hp is None else min(current, max_hp),
        max_hp=max_hp,
        ac=_leading(_ASCENDING.sub(r"\1", _words(draft.ac)), "armour class"),
        speed=_speed(_words(draft.speed)),
        size=read_size(draft.kind) or "medium",
        scores=scores,
        block=_block(draft, _with_constitution(hit_dice, max_hp, modifiers["con"]), modifiers["dex"]),
    )
    return Creature(name, sheet, draft.hero)


def read_size(kind: str) -> str:
    return found[0] if (found := _SIZE.search(_words(kind))) else ""


def _block(draft: Draft, hit_dice: Dice | None, dex: int) -> StatBlock:
    introductions = [entry for entry in draft.entries if _introduces_legendary_actions(entry)]
    abilities = read_entries(entry for entry in draft.entries if not _introduces_legendary_actions(entry))
    traits = [ability for ability in abilities if ability.name.endswith(("Resilience", "Nature"))]
    resistances = granted(draft.resistances, traits, "resistant")
    immunities = granted(draft.immunities, traits, "immune")
    challenge, xp = read_challenge(_words(draft.challenge))
    initiative = _signed(draft.initiative)
    stated = _LEGENDARY_COUNT.search(
        _words(" ".join([draft.legendary, *(f"{e.heading} {e.text}" for e in introductions)]))
    )
    legendary_actions = number(stated[1] or stated[2]) if stated else USUAL_LEGENDARY_ACTIONS
    return StatBlock(
        type=re.split(r" ?[,(]", _SIZE_WORDS.sub("", _words(draft.kind) + " "))[0].strip(". "),
        challenge=challenge,
        xp=xp,
        hit_dice=hit_dice,
        proficiency=_signed(draft.proficiency) or proficiency_for(challenge),
        saves={ability[:3]: _whole(bonus) for ability, bonus in _SAVE.findall(_words(draft.saves))},
        skills={skill: _whole(bonus) for skill, bonus in _SKILL.findall(_words(draft.skills))},
        initiative=None if initiative == dex else initiative,
        resistances=read_defences(resistances),
        immunities=read_defences(immunities),
        vulnerabilities=read_defences(draft.vulnerabilities),
        condition_immunities=read_condition_immunities(f"{draft.condition_immunities}, {immunities}"),
        speeds=one_line(draft.speed),
        flight=int(flies[1]) if (flies := _FLIGHT.search(_words(draft.speed))) else 0,
        senses=one_line(draft.senses),
        languages=one_line(draft.languages),
        abilities=abilities,
        legendary_actions=legendary_actions if any(ability.section == "legendary" for ability in abilities) else 0,
        spellcasting=with_lists(read_spellcasting(abilities), draft.spells, draft.slots),
    )


def _introduces_legendary_actions(entry: Entry) -> bool:
    words = entry.heading or entry.text[:100]
    return entry.section == "legendary" and "legendary action" in re.sub(r"\(.*", "", words.lower())


def _words(printed: str) -> str:
    return regular(one_line(printed))


def _whole(signed: str) -> int:
    return int(signed.replace(" ", ""))


def _signed(printed: str) -> int | None:
    found = re.match(_SIGNED, _words(printed))
    return _whole(found[1]) if found else None


def _leading(printed: str, what: str) -> int | None:
    words = _words(printed)
    if not words.strip("- "):
        return None
    found = _LEADING.match(words)
    if found is None:
        raise NotUnderstood(f'"{shorten(one_line(printed))}" is not a number for its {what}')
    return int(re.sub(r"\D", "", found[1]))


def unread(printed: str) -> str:
    """What follows a figure if it is more than a remark, as "/60" does in "45/60"."""
    words = _ASCENDING.sub(r"\1", _words(printed))
    found = _LEADING.match(words)
    rest = words[found.end() :] if found else ""
    return rest.strip() if _MORE_FIGURES.match(rest) and not _HIT_DICE.match(rest.strip()) else ""


def _speed(words: str) -> int:
    if walk := _WALK.search(words):
        return round(float(walk["distance"].replace(",", ".")) * (_FEET_IN_A_METRE if walk["metres"] else 1))
    return 0 if re.search(r"\d", words) else 30


def _hit_dice(printed: str) -> Dice | None:
    found = _HIT_DICE.search(_words(printed))
    dice = read_dice(found[0]) if found else None
    # "1d1" is what one app writes when there are none.
    return dice if dice and dice.pools[0].sides > 1 else None


def _with_constitution(hit_dice: Dice | None, max_hp: int | None, constitution: int) -> Dice | None:
    """Some formats leave the bonus out of the dice. It is put back if that gives the printed hit points."""
    if hit_dice is None or hit_dice.flat:
        return hit_dice
    whole = hit_dice.plus(constitution * hit_dice.pools[0].count)
    return whole if int(whole.mean) == max_hp else hit_dice


def _scores(printed: Sequence[str]) -> tuple[int, ...]:
    if printed and len(printed) != len(ABILITIES):
        raise NotUnderstood(f"it has {len(printed)} ability scores, not {len(ABILITIES)}")
    return tuple(map(_score, printed or [""] * len(ABILITIES), ABILITIES))


def _score(printed: str, ability: str) -> int:
    # A number with a sign can only be the modifier.
    if re.fullmatch(r"[+-]\d{1,2}", words := _words(printed)):
        return max(1, 10 + 2 * int(words))
    score = _leading(printed, ability.capitalize())
    return 10 if score is None else score

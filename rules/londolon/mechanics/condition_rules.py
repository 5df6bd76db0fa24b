"""What each condition does, and the questions that the other rules ask about them."""

from collections.abc import Iterator
from math import prod

from attrs import frozen

from rules.core.dice import Bonus, sum_of
from rules.core.encounter import Effect
from rules.londolon.state import Fighter

ADVANTAGE, DISADVANTAGE = 1, -1

CHILLED = "chill touch"
CONCENTRATING = "concentrating"
DISENGAGED = "disengaged"
DODGING = "dodging"
EXHAUSTION = "exhaustion"
GRAPPLED = "grappled"
HELPED = "helped"
HIDING = "hiding"
PRONE = "prone"
SURPRISED = "surprised"
UNCONSCIOUS = "unconscious"

DEADLY_EXHAUSTION = 6


@frozen(kw_only=True)
class ConditionRule:
    """What a condition does. The fields from `attacks` to `ranged_against` are ADVANTAGE, DISADVANTAGE or 0."""

    meaning: str
    attacks: int = 0
    checks: int = 0
    saves: int = 0
    dex_saves: int = 0
    # On attacks against the sufferer.
    melee_against: int = 0
    ranged_against: int = 0
    incapacitates: bool = False
    # It can take no reactions.
    dazes: bool = False
    halts: bool = False
    fails_body_saves: bool = False
    # A melee hit is a critical hit.
    exposes: bool = False
    # The first attack roll that it changes uses it up.
    once: bool = False
    # The sign of a d4 on attacks and saves.
    d4: int = 0
    armour: int = 0
    # A factor of speed.
    pace: float = 1


def _helpless(meaning: str, *, exposes: bool = False) -> ConditionRule:
    return ConditionRule(
        meaning=f"cannot act or move; fails Str and Dex saves; attacked with advantage{meaning}",
        melee_against=ADVANTAGE,
        ranged_against=ADVANTAGE,
        incapacitates=True,
        halts=True,
        fails_body_saves=True,
        exposes=exposes,
    )


def _unseen(meaning: str, *, once: bool = False) -> ConditionRule:
    return ConditionRule(
        meaning=meaning, attacks=ADVANTAGE, melee_against=DISADVANTAGE, ranged_against=DISADVANTAGE, once=once
    )


RULES = {
    PRONE: ConditionRule(
        meaning="attacks with disadvantage; melee has advantage on it, ranged has disadvantage",
        attacks=DISADVANTAGE,
        melee_against=ADVANTAGE,
        ranged_against=DISADVANTAGE,
    ),
    "blinded": ConditionRule(
        meaning="attacks with disadvantage; attacked with advantage",
        attacks=DISADVANTAGE,
        melee_against=ADVANTAGE,
        ranged_against=ADVANTAGE,
    ),
    "charmed": ConditionRule(meaning="cannot attack the charmer"),
    "deafened": ConditionRule(meaning="fails checks that need hearing"),
    "frightened": ConditionRule(
        meaning="disadvantage on attacks and checks", attacks=DISADVANTAGE, checks=DISADVANTAGE
    ),
    GRAPPLED: ConditionRule(meaning="speed 0", halts=True),
    "incapacitated": ConditionRule(meaning="no actions or reactions", incapacitates=True),
    "invisible": _unseen("attacks with advantage; attacked with disadvantage"),
    "paralyzed": _helpless("; melee hits are critical", exposes=True),
    "petrified": _helpless("; resists all damage"),
    "poisoned": ConditionRule(meaning="disadvantage on attacks and checks", attacks=DISADVANTAGE, checks=DISADVANTAGE),
    "restrained": ConditionRule(
        meaning="speed 0; disadvantage on attacks and Dex saves; attacked with advantage",
        attacks=DISADVANTAGE,
        dex_saves=DISADVANTAGE,
        melee_against=ADVANTAGE,
        ranged_against=ADVANTAGE,
        halts=True,
    ),
    "stunned": _helpless(""),
    UNCONSCIOUS: _helpless("; melee hits are critical", exposes=True),
    DODGING: ConditionRule(
        meaning="attacked with disadvantage; advantage on Dex saves",
        dex_saves=ADVANTAGE,
        melee_against=DISADVANTAGE,
        ranged_against=DISADVANTAGE,
    ),
    DISENGAGED: ConditionRule(meaning="draws no opportunity attacks"),
    HELPED: ConditionRule(
        meaning="advantage on its next attack or check", attacks=ADVANTAGE, checks=ADVANTAGE, once=True
    ),
    HIDING: _unseen("advantage on its next attack; attacked with disadvantage", once=True),
    SURPRISED: ConditionRule(meaning="cannot act, move or react", halts=True),
    "faerie fire": ConditionRule(meaning="attacked with advantage", melee_against=ADVANTAGE, ranged_against=ADVANTAGE),
    "blur": ConditionRule(
        meaning="attacked with disadvantage", melee_against=DISADVANTAGE, ranged_against=DISADVANTAGE
    ),
    "guiding bolt": ConditionRule(
        meaning="next attacked with advantage", melee_against=ADVANTAGE, ranged_against=ADVANTAGE, once=True
    ),
    "mocked": ConditionRule(meaning="disadvantage on its next attack", attacks=DISADVANTAGE, once=True),
    "shield": ConditionRule(meaning="+5 AC", armour=5),
    "shield of faith": ConditionRule(meaning="+2 AC", armour=2),
    "haste": ConditionRule(
        meaning="+2 AC; double speed; advantage on Dex saves; one more action: give it as free",
        dex_saves=ADVANTAGE,
        armour=2,
        pace=2,
    ),
    "slow": ConditionRule(
        meaning="-2 AC; half speed; no reactions; left to you: -2 on Dex saves, one attack",
        dazes=True,
        armour=-2,
        pace=0.5,
    ),
    CHILLED: ConditionRule(meaning="regains no hit points"),
    "shocking grasp": ConditionRule(meaning="no reactions", dazes=True),
    "retching": ConditionRule(meaning="spends its action being sick, so take none for it"),
    "bless": ConditionRule(meaning="adds a d4 to attacks and saves", d4=1),
    "bane": ConditionRule(meaning="takes a d4 from attacks and saves", d4=-1),
}

_EXHAUSTION_STEPS = (
    *("disadvantage on checks", "half speed", "disadvantage on attacks and saves"),
    *("half maximum hit points", "speed 0", "death"),
)
_BY_EXHAUSTION = {
    level: ConditionRule(
        meaning=f"level {level}: {', '.join(_EXHAUSTION_STEPS[:level])}",
        checks=DISADVANTAGE,
        attacks=DISADVANTAGE if level >= 3 else 0,
        saves=DISADVANTAGE if level >= 3 else 0,
        halts=level >= 5,
        pace=0.5 if level >= 2 else 1,
    )
    for level in range(1, DEADLY_EXHAUSTION + 1)
}


def rule_of(effect: Effect) -> ConditionRule | None:
    return _BY_EXHAUSTION.get(effect.amount) if effect.name == EXHAUSTION else RULES.get(effect.name)


def _all_rules(one: Fighter) -> Iterator[tuple[str, ConditionRule]]:
    return ((effect.name, rule) for effect in one.effects if (rule := rule_of(effect)))


def rules_on(one: Fighter) -> list[tuple[str, ConditionRule]]:
    """The conditions in force, by name. A dodge does nothing for one who cannot act or move."""
    if not one.effects:
        return []
    held = list(_all_rules(one))
    if any(rule.halts or rule.incapacitates for _, rule in held):
        return [(name, rule) for name, rule in held if name != DODGING]
    return held


def incapacity(one: Fighter) -> str:
    """The status or condition that leaves a creature incapacitated, or nothing."""
    if one.sheet.status != "up":
        return one.sheet.status
    return next((name for name, rule in _all_rules(one) if rule.incapacitates), "") if one.effects else ""


def hindrance(one: Fighter) -> str:
    """Why a creature can take no action or reaction, or nothing."""
    if not one.effects and one.sheet.status == "up":
        return ""
    return incapacity(one) or (SURPRISED if one.has(SURPRISED) else "")


def daze(one: Fighter) -> str:
    """The condition that takes away only a creature's reactions, or nothing."""
    return next((name for name, rule in _all_rules(one) if rule.dazes), "")


def immobility(one: Fighter) -> str:
    """Why a creature cannot move, or nothing."""
    if one.sheet.status != "up":
        return one.sheet.status
    return next((name for name, rule in _all_rules(one) if rule.halts), "")


def exhaustion(one: Fighter) -> int:
    return next((effect.amount for effect in one.effects if effect.name == EXHAUSTION), 0)


def speed(one: Fighter) -> int:
    if immobility(one):
        return 0
    return int(one.sheet.speed * prod(rule.pace for rule in dict(_all_rules(one)).values()))


def wards(one: Fighter) -> list[Bonus]:
    """What spells do to AC. Two castings of one spell do not add up."""
    return [(name, rule.armour) for name, rule in dict(_all_rules(one)).items() if rule.armour]


def armour_class(one: Fighter) -> int | None:
    ac = one.sheet.ac
    return ac + sum_of(wards(one)) if one.effects and ac is not None else ac


def hit_point_maximum(one: Fighter) -> int | None:
    most = one.sheet.max_hp
    return max(1, most // 2) if most is not None and exhaustion(one) >= 4 else most


def concentration(one: Fighter) -> str | None:
    """The spell that a creature is concentrating on."""
    return next((effect.tie or "a spell" for effect in one.effects if effect.name == CONCENTRATING), None)

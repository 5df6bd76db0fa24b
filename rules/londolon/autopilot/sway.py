"""What a line of rules does for whoever holds it, round by round. It goes by the clauses, and never by a name."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

from attrs import define

from rules.core.effects import ALSO, IMMUNE
from rules.core.features import query, triggers
from rules.core.features.clauses import Amount, Clause, Grant, Modifier, Nested, Phrase, Trigger
from rules.core.features.standard import RESIST, VULNERABLE
from rules.londolon.mechanics import spell_words, trait_words, words
from rules.londolon.mechanics.condition_rules import EXHAUSTION, PRONE
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import DAMAGE_TYPES

# The rounds that a condition lasts if a save can end it.
UNTIL_SAVED = 1.6
A_POINT_OF_AC = 0.08
# In points on a d20: advantage, failing outright, and a modifier that is not known here.
_LEAN, _FAILURE, _MODIFIER = 3.5, -10, 2

# What one point on a subject, or a grant, adds to a field of `Sway`.
_A_POINT = {
    "attack": ("work", 0.08),
    "attacked": ("guard", -0.08),
    "ac": ("guard", A_POINT_OF_AC),
    "saves": ("guard", 0.025),
    "damage": ("blow", 1),
    "damage against": ("bleeding", 1),
}
_A_GRANT = {
    words.CANNOT_ACT: ("work", -1),
    words.LOSES_TURN: ("work", -1),
    spell_words.NO_ACTION: ("work", -0.9),
    spell_words.CANNOT_ATTACK: ("work", -0.8),
    spell_words.ONE_ATTACK: ("work", -0.3),
    words.CANNOT_ATTACK_SOURCE: ("work", -0.3),
    words.CANNOT_REACT: ("work", -0.02),
    words.CANNOT_MOVE: ("work", -0.02),
    spell_words.EXTRA_ACTION: ("work", 0.45),
    trait_words.BONUS_ATTACK: ("work", 0.4),
    spell_words.CANNOT_CAST: ("casting", -0.7),
    spell_words.CANNOT_SPEAK: ("casting", -0.6),
    words.EXPOSED: ("guard", -0.25),
    words.CANNOT_HEAL: ("guard", -0.02),
    spell_words.DUPLICATES: ("guard", 0.35),
    spell_words.GUARDED: ("guard", 0.4),
}
# The share of harm that each defence spares, and the share of all harm that is of each type.
_DEFENCES = {RESIST: 0.5, IMMUNE: 1, VULNERABLE: -1}
_OF_TYPE = (
    dict.fromkeys(DAMAGE_TYPES, 0.025) | dict.fromkeys(("bludgeoning", "piercing", "slashing"), 0.25) | {"all": 1}
)
# How often a clause applies for each thing that narrows it, and facts that hold whenever it could matter.
_NARROWED, _TESTED = 0.6, 0.25
_USUALLY_SO = ("own turn", "WHO is WHO")
# The rounds until a moment comes.
_TURN_EDGES = (triggers.TURN_START, triggers.TURN_END, trait_words.SOURCE_TURN_START)
_SOON = dict.fromkeys(_TURN_EDGES, 1.0) | {triggers.WHEN_DAMAGED: 0.4, words.ON_ATTACK: 0.3, words.ON_CAST: 0.3}


@define
class Sway:
    # Shares gained, or lost: of its round, of its round if it is a caster, and of the harm that comes its way.
    work: float = 0
    casting: float = 0
    guard: float = 0
    # Damage: added to each of its hits, dealt to others in a round, and taken in a round.
    blow: float = 0
    retort: float = 0
    bleeding: float = 0
    least_ac: float = 0
    # How soon its own clauses end it.
    rounds: float = inf
    # It takes its holder out of everyone's reach, which wins no fight.
    removes: bool = False

    @property
    def lean(self) -> float:
        """Above 0 for a boon and below for a bane, whoever holds it."""
        points = self.blow + self.retort - self.bleeding + bool(self.least_ac)
        return 0 if self.removes else self.work + self.casting / 2 + 0.7 * self.guard + points / 10

    @property
    def sharpens(self) -> bool:
        """Whether it is for making attacks better."""
        return self.work > 0 or self.blow > 0

    def gain(self, field: str, amount: float) -> None:
        setattr(self, field, getattr(self, field) + amount)


def mean_of(amount: Amount) -> float:
    return amount.dice.mean + _MODIFIER * sum(sign for sign, _ in amount.quantities)


def branches_of(outcome: Phrase) -> list[Sequence[Phrase]]:
    """The outcomes inside it. Of two, the second happens if the first does not."""
    return [each for each in outcome.arguments if isinstance(each, tuple) and each and isinstance(each[0], Phrase)]


def leaves(outcomes: Sequence[Phrase], chance: float = 1, who: object = "") -> Iterator[tuple[Phrase, float, object]]:
    """Each thing that may happen, with its chance at even odds, and whom it befalls."""
    for outcome in outcomes:
        if not (branches := branches_of(outcome)):
            yield outcome, chance, outcome.who or who
        for branch in branches:
            yield from leaves(branch, chance / 2, outcome.who or who)


def _how_often(clause: Clause) -> float:
    often = 1.0
    for group in clause.kinds if clause.key not in ("attack", "damage") else ():
        often *= min(1, len(group) * (_NARROWED / 2 if clause.key == "saves" else _NARROWED))
    for test in clause.tests:
        is_usual = any(all(fact.term.pattern in _USUALLY_SO for fact in facts) for facts in test.alternatives)
        # What a trigger is spared by, its holder mostly sees to.
        often *= 1 if is_usual or (test.unless and not isinstance(clause, Trigger)) else _TESTED
    return often


def _add_modifier(sway: Sway, clause: Modifier, often: float) -> None:
    if clause.key == "ac" and clause.change in ("min", "base"):
        sway.least_ac = mean_of(clause.amount)
    elif clause.key == "damage" and clause.change == "times":
        sway.work += often * (clause.factor - 1)
    elif clause.key in _A_POINT:
        points = {"add": mean_of(clause.amount), "adv": _LEAN, "dis": -_LEAN, "fail": _FAILURE}.get(clause.change, 0)
        field, each = _A_POINT[clause.key]
        sway.gain(field, often * points * each)


def _add_grant(sway: Sway, clause: Grant, often: float, within: tuple[str, ...]) -> None:
    if clause.key in _A_GRANT:
        field, amount = _A_GRANT[clause.key]
        sway.gain(field, often * amount)
    elif clause.key in _DEFENCES:
        sway.guard += often * _DEFENCES[clause.key] * sum(_OF_TYPE.get(each, 0) for each in clause.phrase.arguments[0])
    elif clause.key == ALSO and (name := clause.phrase.arguments[0]) not in within:
        _add_line(sway, _line_of(name, ""), (*within, name))
    sway.removes |= clause.key == trait_words.OUT_OF_REACH


def _add_trigger(sway: Sway, clause: Trigger, often: float, within: tuple[str, ...]) -> None:
    is_regular = clause.key in (*_TURN_EDGES, triggers.WHEN_HIT, triggers.ON_HIT)
    for outcome, chance, who in leaves(clause.outcomes, often):
        key, is_own = outcome.term.key, who in ("", "self") and not clause.aura
        if key in ("ends", "shake off") or (key == "clear" and outcome.arguments[0] == "concentrating"):
            sway.rounds = min(
                sway.rounds, _SOON.get(clause.key, inf) / chance * (1 if key != "shake off" else UNTIL_SAVED)
            )
        elif key == "become" and outcome.arguments[0] == EXHAUSTION:
            # It outlasts the fight, so it outweighs most of what it pays for.
            sway.work -= 0.5
        elif clause.optional:
            sway.work += chance * _LEAN * _A_POINT["attack"][1] / 3
        elif key == "take" and is_regular:
            sway.gain("bleeding" if is_own else "retort", chance * mean_of(outcome.arguments[0]))
        elif key in ("heal", "temp") and is_regular and is_own:
            sway.bleeding -= chance * mean_of(outcome.arguments[0]) / 2
        elif key == "become" and is_regular and is_own and (name := outcome.arguments[0]) not in within:
            _add_line(later := Sway(), _line_of(name, rules_given(outcome)), (*within, name))
            sway.work += chance * later.work


def _add_line(sway: Sway, line: str, within: tuple[str, ...]) -> None:
    for clause in query.clauses_of(WORDS, line) if line else ():
        often = _how_often(clause)
        sway.rounds = min(sway.rounds, 1 if clause.limit == "once" else inf)
        if isinstance(clause, Trigger):
            _add_trigger(sway, clause, often, within)
        elif isinstance(clause, Modifier) and not clause.aura:
            _add_modifier(sway, clause, often)
        elif isinstance(clause, Grant) and not clause.aura:
            _add_grant(sway, clause, often, within)


def _line_of(name: str, does: str) -> str:
    return "; ".join(filter(None, (WORDS.conditions.get(name), does or WORDS.named(name))))


def rules_given(become: Phrase) -> str:
    return next((each.text for each in become.arguments if isinstance(each, Nested)), "")


@lru_cache(maxsize=4096)
def sway_of(name: str, does: str = "") -> Sway:
    """Of a condition, with any rules of its own."""
    _add_line(sway := Sway(), _line_of(name, does), (name,))
    sway.work = max(-1, sway.work)
    if name == PRONE:
        # Nothing in its rules says so, but it ends as the holder's turn starts.
        sway.rounds = 0.1
    return sway

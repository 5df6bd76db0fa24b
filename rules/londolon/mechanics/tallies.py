"""Counts that an effect keeps, such as failed saves. Each is an unlisted effect that ends with it."""

from collections.abc import Sequence

from rules.core.effects import EffectImposed
from rules.core.encounter import Effect
from rules.core.events import Remarked
from rules.core.features.clauses import Phrase
from rules.core.features.query import Case
from rules.core.features.triggers import Firing
from rules.londolon.mechanics.words import WORDS
from rules.londolon.state import LondolonPlay


def _prefix(case: Case) -> str:
    return f"{case.rule.name}: "


def counted(case: Case, what: str = "") -> int:
    """With nothing named, all that the rule's effect has counted."""
    held = case.state[case.owner.id].effects
    return sum(each.amount for each in held if not each.listed and each.name.startswith(_prefix(case) + what))


def add_one(play: LondolonPlay, case: Case, what: str) -> int:
    now, effect = counted(case, what) + 1, case.rule.effect
    source, under = (effect.source, effect.name) if effect else (None, "")
    play.emit(EffectImposed(case.owner.id, Effect(_prefix(case) + what, None, source, False, amount=now, under=under)))
    return now


@WORDS.outcome("count NAME to N then OUTCOMES", "counts {0}, and at {1}: {2}")
def count(firing: Firing, what: str, most: int, then: Sequence[Phrase]) -> None:
    now = add_one(firing.play, firing, what)
    firing.play.emit(Remarked(f"{firing.owner.name}, {firing.rule.reason}: {now} of {most} {what}"))
    if now >= most:
        firing.carry_out(then)


WORDS.fact("counted N NAME", "it has counted {0} {1}")(lambda case, least, what: counted(case, what) >= least)
WORDS.quantities["counted"] = counted

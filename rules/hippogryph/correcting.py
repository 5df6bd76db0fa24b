"""Putting the open roll right with what the table says after the die has fallen."""

from rules.core.copying import changed
from rules.core.dice import D20, sum_of
from rules.core.errors import NotUnderstood
from rules.core.play import rolled
from rules.core.verbs import verb
from rules.hippogryph import rolls
from rules.hippogryph.scene import CRITICAL_FACE, Contest, Effort, Table
from rules.hippogryph.traits import Traits


def _effort_meant(play: Table, contest: Contest) -> Effort:
    effort = next((each for each in contest.efforts if play.named in (None, each.who)), None)
    if effort is None:
        raise NotUnderstood(f"{play.actor.name} is not in this roll: defend steps in")
    return effort


def could_be_twenty(effort: Effort) -> bool:
    """Whether a called total is high enough to hide a natural 20. The sheet may not have all that was added."""
    added = sum_of(effort.bonuses)
    return effort.roll.dice is None and effort.roll.total >= CRITICAL_FACE + min(0, added)


@verb("using", "Say what the open roll adds. The die stands.")
def using(play: Table, traits: Traits) -> None:
    contest = rolls.the_open_roll(play)
    effort = _effort_meant(play, contest)
    if effort.roll.dice is None:
        raise NotUnderstood(f"{play[effort.who].name} called a total, which has everything added already")
    added = (*rolls.added_by(play[effort.who], traits), *effort.from_invokes)
    rolls.restate(play, contest.with_effort(rolls.with_bonuses(effort, added)))


@verb("twenty", "Say that a called total in the open roll was a natural 20.")
def twenty(play: Table) -> None:
    contest = rolls.the_open_roll(play)
    effort = _effort_meant(play, contest)
    if effort.roll.dice is not None:
        raise NotUnderstood(f"{play[effort.who].name}'s die is known: it showed {effort.roll.natural}")
    own = effort.roll.total - CRITICAL_FACE - sum_of(effort.from_invokes)
    added = (("", own), *effort.from_invokes)
    rolls.restate(play, contest.with_effort(changed(effort, roll=rolled(D20, (CRITICAL_FACE,), added), bonuses=added)))

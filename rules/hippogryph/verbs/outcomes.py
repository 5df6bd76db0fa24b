"""`accept`, `using` and `twenty`: correcting the open roll, and what each outcome comes to."""

from typing import Annotated

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import D20, sum_of
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Voice
from rules.core.language.kinds import Count, Kind, Name, Who, always, read_text
from rules.core.play import rolled
from rules.core.verbs import verb
from rules.core.views import Tone
from rules.hippogryph.mechanics import damage, elements, hero_points, rolls
from rules.hippogryph.mechanics.elements import worded
from rules.hippogryph.mechanics.skills import Traits
from rules.hippogryph.state import CRITICAL_FACE, Action, Contest, Effort, HippogryphPlay, Hit, Place, camp, other_camp

_FAILURES = {"attack": "'s attack fails", "advantage": " gains no advantage", "overcome": " does not overcome it"}


@frozen
class Failed(PublicEvent):
    tag = "failed"
    who: Id
    action: Action

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)}{_FAILURES[self.action]}"

    def tone(self) -> Tone:
        return "dim"


@frozen
class Overcame(PublicEvent):
    tag = "overcame"
    who: Id

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} overcomes it"

    def tone(self) -> Tone:
        return "good"


@frozen
class CostPaid(PublicEvent):
    tag = "cost-paid"
    who: Id
    size: str
    what: str = ""

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} succeeds at a {self.size} cost" + (f": {self.what}" if self.what else "")

    def tone(self) -> Tone:
        return "warn"


def cost_of_success(contest: Contest) -> str:
    """The size of the cost, minor or major, if success can be bought, and otherwise nothing."""
    outcome = contest.outcome
    return "minor" if outcome == "tie" else "major" if outcome == "failure" and contest.aim.action != "attack" else ""


def earns_reward(contest: Contest) -> bool:
    """Whether the actor chooses between a hero point and an advantage."""
    return contest.outcome == "critical" and contest.aim.action != "advantage"


def victim(contest: Contest) -> Id | None:
    """Whoever an attack would hit. One who steps in and fails takes it in the target's place."""
    if contest.aim.action != "attack":
        return None
    return contest.defender.who if contest.defender else contest.aim.target


def _succeed(play: HippogryphPlay, contest: Contest, stress: int | None) -> None:
    actor, aim = play[contest.actor.who], contest.aim
    if (target := victim(contest)) is not None:
        damage.strike(play, contest, target, stress)
    elif aim.element:
        gainers = other_camp(actor) if aim.new and not contest.succeeds else camp(actor)
        elements.grant(play, aim.element, gainers, 2 if contest.outcome == "critical" else 1, aim.zone)
    else:
        play.emit(Overcame(actor.id))


def settle(play: HippogryphPlay, contest: Contest, stress: int | None = None, advantage: Place | None = None) -> None:
    """Let the roll stand as it is."""
    who = contest.actor.who
    if contest.succeeds:
        _succeed(play, contest, stress)
    else:
        play.emit(Failed(who, contest.aim.action))
    if advantage:
        elements.grant(play, advantage, camp(play[who]), 1)
    elif earns_reward(contest):
        hero_points.award(play, who, 1, "for the critical")
    damage.close_if_done(play)


def _buy(play: HippogryphPlay, contest: Contest, what: str, stress: int | None, physical: int, mental: int) -> None:
    if contest.succeeds:
        raise NotUnderstood(f"The roll is a {contest.outcome} already, so there is no cost to pay")
    if not cost_of_success(contest):
        play.forbid("A failed attack cannot succeed at a cost: only a tie can")
    who = contest.actor.who
    play.emit(CostPaid(who, cost_of_success(contest) or "major", what))
    _succeed(play, contest, stress)
    damage.land(play, Hit(who, physical, "physical"), boxes_first=True)
    damage.land(play, Hit(who, mental, "mental"), boxes_first=True)
    damage.close_if_done(play)


Words = Annotated[str, Kind('"WHAT"', read_text, joins=always)]


@verb("accept", "Settle the open roll. With cost, buy success on a tie or a failure.")
def accept(
    play: HippogryphPlay,
    what: Words = "",
    *,
    cost: bool = False,
    physical: Count = 0,
    mental: Count = 0,
    stress: Count | None = None,
    advantage: Name = "",
    on: Who | None = None,
) -> None:
    contest = rolls.the_open_roll(play)
    roller = play[contest.actor.who]
    if play.named not in (None, roller.id) and (
        play.actor.side != roller.side or contest.facing(roller.id) == play.named
    ):
        play.forbid(f"The acting side settles a roll, and this one is {roller.name}'s")
    if not cost and (what or physical or mental):
        raise NotUnderstood('Words, physical= and mental= describe a cost: accept cost "WHAT"')
    if stress is not None and (victim(contest) is None or not (cost or contest.succeeds)):
        raise NotUnderstood("stress= sets the size of a hit, and this is not one")
    if on is not None and not advantage:
        raise NotUnderstood("on= says who the advantage= is on")
    if advantage and (cost or not earns_reward(contest)):
        raise NotUnderstood("Only a critical attack or overcome gives an advantage in place of a hero point")
    rolls.reply_with(play, contest)
    if cost:
        _buy(play, contest, what, stress, physical, mental)
    else:
        settle(
            play,
            contest,
            stress,
            Place(worded(play, advantage, "the advantage", "An opening"), on) if advantage else None,
        )


def _effort_meant(play: HippogryphPlay, contest: Contest) -> Effort:
    effort = next((each for each in contest.efforts if play.named in (None, each.who)), None)
    if effort is None:
        raise NotUnderstood(f"{play.actor.name} is not in this roll: defend steps in")
    return effort


def could_be_twenty(effort: Effort) -> bool:
    """Whether a called total is high enough to hide a natural 20. The sheet may not have all that was added."""
    added = sum_of(effort.bonuses)
    return effort.roll.dice is None and effort.roll.total >= CRITICAL_FACE + min(0, added)


@verb("using", "Say what the open roll adds. The die stands.")
def using(play: HippogryphPlay, traits: Traits) -> None:
    contest = rolls.the_open_roll(play)
    effort = _effort_meant(play, contest)
    if effort.roll.dice is None:
        raise NotUnderstood(f"{play[effort.who].name} called a total, which has everything added already")
    added = rolls.added_by(play[effort.who], traits)
    rolls.restate(play, contest.with_effort(rolls.with_traits(play.state, contest, effort, added)))


@verb("twenty", "Say that a called total in the open roll was a natural 20.")
def twenty(play: HippogryphPlay) -> None:
    contest = rolls.the_open_roll(play)
    effort = _effort_meant(play, contest)
    if effort.roll.dice is not None:
        raise NotUnderstood(f"{play[effort.who].name}'s die is known: it showed {effort.roll.natural}")
    own = effort.roll.total - CRITICAL_FACE - sum_of(effort.from_invokes)
    added = (("", own), *effort.from_invokes)
    rolls.restate(
        play,
        contest.with_effort(changed(effort, roll=rolled(D20, (CRITICAL_FACE,), added), bonuses=added, from_effects=())),
    )

"""Ability and skill checks by the Core Action Mechanic: the GM's rulings first, and only then a roll."""

from attrs import frozen

from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Voice
from rules.core.language.kinds import Number
from rules.core.text import listed
from rules.core.verbs import verb
from rules.londolon.arguments import AbilityOrSkill, Difficulty, Quoted, Skill, Words
from rules.londolon.mechanics import budget, clock, d20, hit_record
from rules.londolon.statblock import SKILLS
from rules.londolon.state import Fighter, LondolonPlay, State

_RULINGS = {
    "impossible": ("failure", "fails with no roll: it cannot succeed"),
    "certain": ("success", "succeeds with no roll: it cannot fail"),
    "retry": ("success", "succeeds with no roll: failing costs nothing"),
    "warn": ("warning", "is warned that it cannot succeed"),
}


@frozen
class Attempted(PublicEvent):
    tag = "attempted"
    who: Id
    intent: str

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} tries: {self.intent}"


@frozen
class Ruled(PublicEvent):
    tag = "ruled"
    who: Id
    ruling: str

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} {_RULINGS[self.ruling][1]}"


def _ruling(*, warn: bool, **rulings: bool) -> str:
    given = [name for name, is_given in rulings.items() if is_given]
    if len(given) > 1:
        raise NotUnderstood(f"Give one ruling, not {listed(given)}")
    if warn and given != ["impossible"]:
        raise NotUnderstood("warn goes with impossible")
    return "warn" if warn else "".join(given)


def _throw(
    state: State, one: Fighter, ability: str, skill: str, given: d20.Circumstances, *, proficient: bool
) -> d20.D20Roll:
    """A skill named in place of the ability brings its usual one."""
    if ability in SKILLS:
        ability, skill = SKILLS[ability], skill or ability
    return d20.check_throw(state, one, ability, skill, given, proficient=proficient)


def _resolve(play: LondolonPlay, throw: d20.D20Roll, dc: int | None, ruling: str, intent: str) -> None:
    who = play.actor.id
    if dc is None and not ruling:
        raise NotUnderstood("The DC is missing: give dc=N, or rule it certain, impossible or retry")
    if intent:
        play.emit(Attempted(who, intent))
    if ruling:
        play.emit(Ruled(who, ruling))
        play.result = {"outcome": _RULINGS[ruling][0], "total": None, "against": dc}
    else:
        hit_record.forget_blows(play)
        d20.roll_check(play, who, throw, dc)


@verb("check", "Roll an ability or skill against a DC, unless you rule on it first.", cost="free", key="w")
def check(
    play: LondolonPlay,
    ability: AbilityOrSkill,
    dc: Difficulty | None = None,
    intent: Quoted = "",
    *,
    skill: Skill = "",
    prof: bool = False,
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
    total: Number | None = None,
    committed: bool = False,
    impossible: bool = False,
    certain: bool = False,
    retry: bool = False,
    warn: bool = False,
) -> None:
    one = play.actor
    ruling = _ruling(warn=warn, impossible=impossible, certain=certain, retry=retry)
    if one.sheet.finished:
        play.forbid(f"{one.name} is dead")
    takes_time = committed and not warn
    if play.state.round and (takes_time or "bonus" in play.command.riders):
        budget.take(play, "improvise")
    throw = _throw(play.state, one, ability, skill, d20.Circumstances(adv, dis, mod, total), proficient=prof)
    _resolve(play, throw, dc, ruling, intent)
    if takes_time and not play.state.round:
        clock.pass_time(play, clock.step(play.state))


@verb("improvise", "Try anything that takes six seconds and one ability check.", cost="action")
def improvise(
    play: LondolonPlay,
    what: Words,
    ability: AbilityOrSkill,
    dc: Difficulty | None = None,
    *,
    skill: Skill = "",
    prof: bool = False,
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
    total: Number | None = None,
    impossible: bool = False,
    certain: bool = False,
    retry: bool = False,
    warn: bool = False,
) -> None:
    ruling = _ruling(warn=warn, impossible=impossible, certain=certain, retry=retry)
    one = play.actor if warn else budget.take(play, "improvise")
    throw = _throw(play.state, one, ability, skill, d20.Circumstances(adv, dis, mod, total), proficient=prof)
    _resolve(play, throw, dc, ruling, what)

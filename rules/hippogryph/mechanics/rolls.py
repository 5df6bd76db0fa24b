"""The difficulty ladder, and opening, restating and closing a roll."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import D20, Bonus, Roll, sum_of
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Remarked, Tested, Voice
from rules.core.features import query
from rules.core.features import rolls as features
from rules.core.features.clauses import Modifier
from rules.core.features.offers import Opening, openings
from rules.core.features.query import UNCHANGED, Adjustment, Occasion
from rules.core.language.kinds import Kind, Scope, read_whole
from rules.core.text import did_you_mean, either, fold, shorten
from rules.hippogryph.mechanics import words
from rules.hippogryph.mechanics.skills import bonuses, find_traits
from rules.hippogryph.mechanics.words import DEFEND, WORDS
from rules.hippogryph.state import Aim, Contest, Effort, Fighter, HippogryphPlay, State, Track

LADDER = {"very-easy": 0, "easy": 5, "average": 10, "tough": 15, "challenging": 20, "formidable": 25, "improbable": 30}
_NOT_YET = Roll(0)
RUNGS = {number: name.replace("-", " ").title() for name, number in LADDER.items()}


def read_difficulty(text: str, scope: Scope) -> int:
    """A number, or the start of a rung's name."""
    if not text.strip()[:1].isalpha():
        return read_whole(text, least=0)
    wanted = "".join(filter(str.isalnum, fold(text)))
    for name, number in LADDER.items():
        if name.replace("-", "").startswith(wanted):
            return number
    advice = did_you_mean(text, LADDER) or f": give a number, or {either(LADDER)}"
    raise NotUnderstood(f'"{shorten(text)}" is not a difficulty{advice}')


def describe(difficulty: int) -> str:
    return f"{difficulty} ({RUNGS[difficulty]})" if difficulty in RUNGS else str(difficulty)


Difficulty = Annotated[
    int, Kind("DIFFICULTY", read_difficulty, lambda scope: LADDER, joins=lambda text, scope: fold(text) == "very easy")
]


@frozen
class RollChanged(Event):
    tag = "roll-changed"
    contest: Contest

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, contest=self.contest))


@frozen
class RollOpened(RollChanged):
    tag = "roll-opened"

    def tell(self, voice: Voice) -> str:
        contest = self.contest
        if contest.defender and contest.aim.target not in (None, contest.defender.who):
            return stepping_in(voice, contest.defender.who, contest.aim.target)
        return ""

    def announce(self, voice: Voice) -> str:
        contest = self.contest
        if contest.defender or contest.secret:
            return self.tell(voice)
        return f"{voice.name(contest.actor.who)} faces difficulty {describe(contest.difficulty)}"


@frozen
class Waived(Tested):
    """A test of difficulty 0, which succeeds with no die. A total of 0 would give a secret difficulty away."""

    tag = "waived"

    def tell(self, voice: Voice) -> str:
        return f"{self._subject(voice)}: {self.label} {describe(0)}, success with no roll"

    def announce(self, voice: Voice) -> str:
        return f"{self._subject(voice)}: {self.outcome}"


@frozen
class RollClosed(Event):
    tag = "roll-closed"

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, contest=None))


@frozen
class Withdrawn(PublicEvent):
    """Someone left before a roll or a hit that needed them was settled."""

    tag = "withdrawn"
    who: Id

    def apply(self, state: State) -> State:
        hits = tuple(hit for hit in state.scene.hits if hit.target != self.who)
        return changed(state, scene=changed(state.scene, hits=hits, contest=state.scene.contest if hits else None))

    def tell(self, voice: Voice) -> str:
        return f"Without {voice.name(self.who)}, the {'hit' if voice.before.scene.hits else 'roll'} comes to nothing"


def stepping_in(voice: Voice, who: Id, target: Id | None) -> str:
    return f"{voice.name(who)} steps in to defend" + ("" if target is None else f" {voice.name(target)}")


def purpose(aim: Aim) -> str:
    if aim.element:
        return f'advantage "{aim.element.name}"'
    return "mental attack" if aim.action == "attack" and aim.track == "mental" else aim.action


def added_by(member: Fighter, traits: Sequence[str]) -> tuple[Bonus, ...]:
    return bonuses(member.sheet, find_traits(member.sheet, traits, member.name))


def defence_of(member: Fighter, traits: Sequence[str] | None, track: Track) -> tuple[Bonus, ...]:
    return added_by(member, member.sheet.defends_with(track) if traits is None else traits)


def subject_of(aim: Aim, *, acting: bool) -> str:
    return aim.action if acting else DEFEND


def kinds_of(state: State, aim: Aim, actor: Id, added: Sequence[Bonus]) -> tuple[str, ...]:
    """Of an action to which the actor adds these."""
    if aim.target is None:
        return (aim.track,)
    return words.attack_kinds(state[actor], state[aim.target], [name for name, _ in added], aim.track)


def change_to(state: State, aim: Aim, actor: Effort, defender: Effort | None, *, acting: bool) -> Adjustment:
    """What the rules in force do to one end of a roll. Only who each end is, and its bonuses, matter."""
    effort, other = (
        (actor, defender.who if defender else aim.subject) if acting or not defender else (defender, actor.who)
    )
    one, facing = state[effort.who], None if other is None else state[other]
    if not (has_rules(one) or (facing and has_rules(facing))):
        return UNCHANGED
    kinds, traits = kinds_of(state, aim, actor.who, actor.bonuses), [name for name, _ in effort.bonuses]
    return words.change_to(state, subject_of(aim, acting=acting), one, facing, kinds, traits)


def has_rules(one: Fighter) -> bool:
    return bool(one.effects or one.zone or one.sheet.features)


def unrolled(who: Id, added: tuple[Bonus, ...]) -> Effort:
    return Effort(who, _NOT_YET, added)


def throw(
    play: HippogryphPlay, effort: Effort, why: str, change: Adjustment, called: int | None, to_beat: int | None = None
) -> Effort:
    roll = features.roll(play, D20, effort.who, why, effort.bonuses, change, called=called, against=to_beat)
    if change is UNCHANGED:
        return Effort(effort.who, roll, effort.bonuses)
    if change.lean and roll.faces:
        play.emit(Remarked(features.named(f"{play[effort.who].name} rolls", change, roll)))
    more = change.bonuses if roll.dice is None else roll.bonuses[len(effort.bonuses) :]
    return Effort(effort.who, roll, (*effort.bonuses, *more), from_effects=more)


def with_traits(state: State, contest: Contest, effort: Effort, added: tuple[Bonus, ...]) -> Effort:
    """The same die with other attributes and skills, and with the plain bonuses that those now bring."""

    def standing(each: Effort) -> tuple[Bonus, ...]:
        now = contest.with_effort(each)
        return change_to(state, now.aim, now.actor, now.defender, acting=each is now.actor).bonuses

    before = standing(effort)
    more = (*standing(changed(effort, bonuses=added)), *(each for each in effort.from_effects if each not in before))
    return changed(with_bonuses(effort, (*added, *more, *effort.from_invokes)), from_effects=more)


def doubts(state: State, contest: Contest) -> Iterator[tuple[Opening, Effort]]:
    """The bonuses that an end of the open roll would have, if what the tracker cannot know were so."""
    for effort in () if contest.needs_no_roll else contest.efforts:
        acting, facing = effort is contest.actor, contest.facing(effort.who)
        kinds = (
            *kinds_of(state, contest.aim, contest.actor.who, contest.actor.bonuses),
            *words.trait_kinds([name for name, _ in effort.bonuses]),
        )
        occasion = Occasion(state, state[effort.who], None if facing is None else state[facing], kinds)
        for each in openings(WORDS, occasion, subject_of(contest.aim, acting=acting)) if effort.roll.dice else ():
            is_bonus = isinstance(each.rule.clause, Modifier) and each.rule.clause.change == "add"
            if is_bonus and each.rule.reason not in dict(effort.from_effects):
                yield each, effort


def vouch(play: HippogryphPlay, contest: Contest, opening: Opening, effort: Effort) -> None:
    change = query.adjustment_by(WORDS, opening.occasion, [opening.rule])
    more = features.finish(play, Roll(0, D20, (), change.bonuses), change).bonuses
    improved = with_bonuses(effort, (*effort.bonuses, *more))
    restate(play, contest.with_effort(changed(improved, from_effects=(*effort.from_effects, *more))))


def with_bonuses(effort: Effort, added: tuple[Bonus, ...]) -> Effort:
    """The same die, or the same called total, with other bonuses."""
    roll = effort.roll
    total = roll.total + sum_of(added) - sum_of(effort.bonuses)
    return changed(effort, roll=Roll(total, roll.dice, roll.faces, added if roll.dice else ()), bonuses=added)


def open_roll(play: HippogryphPlay, contest: Contest) -> None:
    play.emit(RollOpened(contest))
    _test(play, contest, restated=False)


def restate(play: HippogryphPlay, contest: Contest) -> None:
    play.emit(RollChanged(changed(contest, let_stand=False)))
    _test(play, contest, restated=True)


def _test(play: HippogryphPlay, contest: Contest, *, restated: bool) -> None:
    aim, defender = contest.aim, contest.opposition
    if contest.defender and not defender:
        play.emit(Remarked(f"{play[contest.defender.who].name}'s {contest.defender.roll} is under the difficulty"))
    play.emit(
        (Waived if contest.needs_no_roll else Tested)(
            contest.actor.who,
            purpose(aim),
            contest.actor.roll,
            contest.against,
            contest.outcome,
            label="defence" if defender else "secret difficulty" if contest.secret else "difficulty",
            target=defender.who if defender else None if aim.subject == contest.actor.who else aim.subject,
            attack=aim.action == "attack",
            secret=contest.secret and not defender,
            opposing=defender.roll if defender else None,
            restated=restated,
        )
    )
    reply_with(play, contest)


def reply_with(play: HippogryphPlay, contest: Contest) -> None:
    play.result = {"outcome": contest.outcome, "total": contest.actor.roll.total, "against": contest.against}


def the_open_roll(play: HippogryphPlay) -> Contest:
    scene = play.state.scene
    if scene.hits:
        raise NotUnderstood(f"The roll is settled. {awaited(play.state)}")
    if scene.contest is None:
        raise NotUnderstood(f"No roll is open: {play.command.verb.name} follows an attack, advantage or overcome")
    return scene.contest


def awaited(state: State) -> str:
    """What the table is waiting for, or nothing."""
    scene = state.scene
    if scene.hits:
        hit = scene.hits[0]
        return f"Waiting for {state[hit.target].name} to absorb {hit.amount} {hit.track} stress"
    if contest := scene.contest:
        return f"Waiting for {state[contest.actor.who].name} to accept the {contest.aim.action} roll, or invoke"
    return ""


def withdraw(play: HippogryphPlay, who: Id) -> None:
    """Let go of whatever was waiting on someone who is leaving the scene."""
    scene = play.state.scene
    if any(hit.target == who for hit in scene.hits) or (scene.open_roll and scene.open_roll.involves(who)):
        play.emit(Withdrawn(who))

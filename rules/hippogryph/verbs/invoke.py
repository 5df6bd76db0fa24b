"""Invoking an element on the open roll, for +2 or a new die."""

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import D20
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Voice
from rules.core.language.kinds import Number, Who
from rules.core.verbs import verb
from rules.core.views import Tone
from rules.hippogryph.mechanics import elements, hero_points, rolls
from rules.hippogryph.mechanics.elements import ElementName
from rules.hippogryph.state import Contest, Effort, Element, Fighter, HippogryphPlay, Place, State, camp

INVOKE_BONUS = 2


@frozen
class Invoked(PublicEvent):
    """If the invoke was a free one, `left` is the element without it."""

    tag = "invoked"
    who: Id
    place: Place
    reroll: bool = False
    left: Element | None = None

    def apply(self, state: State) -> State:
        return elements.with_element(state, self.place.on, self.left) if self.left else state

    def tell(self, voice: Voice) -> str:
        gain = "a new die" if self.reroll else f"+{INVOKE_BONUS}"
        free = ", with a free invoke" if self.left else ""
        element = elements.where(voice, self.place, self.who)
        return f"{voice.name(self.who)} invokes {element} for {gain}{free}"


@frozen
class LetStand(PublicEvent):
    tag = "let-stand"
    who: Id

    def apply(self, state: State) -> State:
        contest = state.scene.contest
        return changed(state, scene=changed(state.scene, contest=contest and changed(contest, let_stand=True)))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} lets the roll stand"

    def tone(self) -> Tone:
        return "dim"


def free_for(state: State, contest: Contest, member: Fighter) -> list[Place]:
    """The elements that this character could invoke on the roll without paying."""
    return [place for place in elements.free_to(state, camp(member)) if place not in contest.invoked]


def likeliest_for(state: State, contest: Contest, member: Fighter) -> Place | None:
    """The element that this character would reach for next, if they have the means to invoke one that fits.

    Free invokes come first. A point buys their opponent's troubles, what they are known for, then the scene.
    """
    if free := free_for(state, contest, member):
        return free[0]
    if not hero_points.points_of(state, member):
        return None
    facing = contest.facing(member.id)
    theirs = () if facing is None else state[facing].sheet.elements
    troubles = [Place(each.name, facing) for each in theirs if each.severity]
    own = [Place(each.name, member.id) for each in member.sheet.elements if each.lasting and not each.severity]
    here = {member.zone, member.zone if facing is None else state[facing].zone}
    scenery = [Place(each.name) for each in state.scene.elements if not each.zones or here.intersection(each.zones)]
    # A character's first element is usually a strength, and the later ones flaws.
    return next((place for place in (*troubles, *own[:1], *scenery, *own[1:]) if place not in contest.invoked), None)


def defender_may_answer(state: State, contest: Contest) -> bool:
    """Whether the defender is not winning the roll, could still invoke, and has not said that they will not."""
    if contest.defender is None or contest.let_stand or contest.outcome == "failure":
        return False
    defender = state[contest.defender.who]
    return not defender.sheet.finished and likeliest_for(state, contest, defender) is not None


def _effort_helped(play: HippogryphPlay, contest: Contest, invoker: Fighter) -> Effort:
    for effort in contest.efforts:
        if effort.who == invoker.id:
            return effort
    play.forbid(f"{invoker.name} is not in this roll, and only the actor or the defender may invoke")
    return next((effort for effort in contest.efforts if camp(play[effort.who]) == camp(invoker)), contest.actor)


@verb("invoke", "Use an element for +2 or a re-roll: a free invoke, or else a hero point.")
def invoke(
    play: HippogryphPlay, name: ElementName, *, reroll: bool = False, on: Who | None = None, total: Number | None = None
) -> None:
    contest = rolls.the_open_roll(play)
    if total is not None and not reroll:
        raise NotUnderstood("total= is the new total after a re-roll: add reroll")
    invoker = play[contest.actor.who if play.named is None else play.named]
    effort = _effort_helped(play, contest, invoker)
    used, side, facing = contest.invoked, camp(invoker), contest.facing(effort.who)

    def preference(place: Place, element: Element) -> tuple[bool, bool, int]:
        return place in used, not element.free(side), [invoker.id, facing, None, place.on].index(place.on)

    place, element = elements.find_element(play.state, name, on, preference)
    if place in used:
        play.forbid(f'"{place.name}" has been invoked on this roll, and each element counts once')
    free = element.free(side) > 0
    play.emit(Invoked(invoker.id, place, reroll, element.granting(side, -1) if free else None))
    if not free and hero_points.spend(play, invoker.id, "to invoke") and facing is not None and place.on == facing:
        play.emit(hero_points.PointOwed(facing))

    if reroll:
        to_beat = contest.against if effort is contest.actor else contest.actor.roll.total
        roll = play.roll(effort.roll.dice or D20, effort.who, "re-roll", effort.bonuses, called=total, against=to_beat)
        improved = changed(effort, roll=roll)
    else:
        improved = rolls.with_bonuses(effort, (*effort.bonuses, (place.name, INVOKE_BONUS)))
    rolls.restate(play, contest.with_effort(changed(improved, invoked=(*effort.invoked, place))))


@verb("stand", "As the defender, invoke nothing more, so that the autopilot can go on.")
def stand(play: HippogryphPlay) -> None:
    contest = rolls.the_open_roll(play)
    if contest.defender is None or play.named not in (None, contest.defender.who):
        raise NotUnderstood("Only a defender lets a roll stand: accept settles it")
    play.emit(LetStand(contest.defender.who))
    rolls.reply_with(play, contest)

"""Who must decide now, and the commands that the autopilot picks from."""

from rules.core.autopilot.positions import at_hand, steps_from
from rules.core.encounter import Id
from rules.core.language.kinds import whole
from rules.core.options import Option
from rules.core.verbs import Choices, Command
from rules.hippogryph.autopilot import options, positioning
from rules.hippogryph.mechanics import damage, rolls
from rules.hippogryph.mechanics.turns import has_action, pickable, takes_turns
from rules.hippogryph.state import Contest, Fighter, HippogryphPlay, Hit, State
from rules.hippogryph.verbs import actions, invoke, movement, outcomes, story, stress, turns

AUTO_DIFFICULTY = Option(
    "auto-difficulty", "10", whole(0, 100), "What the autopilot rolls against to create an advantage.", house=True
)

# Everything else, from notes to removing someone, goes on while a choice is pending.
_MUST_WAIT = frozenset(
    {
        actions.attack,
        actions.advantage,
        actions.overcome,
        movement.move,
        turns.start,
        turns.next_,
        turns.handoff,
        stress.deal_stress,
        story.compel,
        story.recover,
        story.end,
    }
)


def permit(play: HippogryphPlay) -> None:
    """Hold other actions while a choice is pending. If the GM insists, it is settled the default way first."""
    if not play.state.scene.pending or play.command.verb not in _MUST_WAIT:
        return
    play.forbid(rolls.awaited(play.state))
    let_stand(play)
    play.result = None


def let_stand(play: HippogryphPlay) -> None:
    """Settle whatever is pending, the default way."""
    if contest := play.state.scene.open_roll:
        outcomes.settle(play, contest)
    while hits := play.state.scene.hits:
        damage.absorb_cheaply(play, hits[0])


def choices(state: State) -> Choices | None:
    """Giving in and conceding are left out: they are for morale to decide."""
    if hits := state.scene.hits:
        return Choices(hits[0].target, _ways_to_absorb(state, hits[0]))
    if contest := state.scene.contest:
        return _on_the_roll(state, contest)
    if state.active is None or not (successors := pickable(state)):
        return None
    member = state[state.active]
    if takes_turns(member) and has_action(state, member) and (acts := _actions(state, member)):
        return Choices(member.id, [*acts, Command(turns.next_)])
    others = [one for one in successors if one.id != member.id] or successors
    return Choices(member.id, [Command(turns.next_, {"who": one.id}) for one in others])


def _ways_to_absorb(state: State, hit: Hit) -> list[Command]:
    """The cheapest comes first."""
    ways = [{"stress": way.boxes, **way.complications} for way in damage.ways(state[hit.target].sheet, hit)]
    return [Command(stress.absorb, way, (hit.target,)) for way in ways or [{}]]


def _on_the_roll(state: State, contest: Contest) -> Choices:
    """The defender has their say first, and then the actor. Leaving the roll as it is comes first in each list."""
    if contest.defender and invoke.defender_may_answer(state, contest):
        who = contest.defender.who
        return Choices(who, [Command(invoke.stand, actors=(who,)), *_invokes(state, contest, who)])
    who = contest.actor.who
    commands = [Command(outcomes.accept, actors=(who,)), *_invokes(state, contest, who)]
    if contest.outcome == "tie" and state[who].sheet.physical.free:
        commands.append(Command(outcomes.accept, {"cost": True, "what": "overreaches", "physical": 1}, (who,)))
    return Choices(who, commands)


def _invokes(state: State, contest: Contest, who: Id) -> list[Command]:
    place = invoke.likeliest_for(state, contest, state[who])
    if place is None:
        return []
    named = {"name": place.name, "on": place.on}
    return [Command(invoke.invoke, {**named, "reroll": reroll}, (who,)) for reroll in (False, True)]


def _actions(state: State, member: Fighter) -> list[Command]:
    opponents, actors = state.opponents(member), (member.id,)
    if not opponents:
        return []
    attacks = [
        Command(actions.attack, {"target": other.id, "using": each.traits, "mental": each.mental}, actors)
        for each in options.attacks(member.sheet)
        for other in (at_hand(member, opponents) if member.zone and positioning.is_close(each) else opponents)
    ]
    name, using = options.ploy(member.sheet)
    setting_up = {"name": name, "on": member.id, "using": using, "difficulty": AUTO_DIFFICULTY.number(state)}
    ways = (way for way in steps_from(state, member) if not movement.objection(state, member, way))
    return [*attacks, Command(actions.advantage, setting_up, actors), *(positioning.going(member, way) for way in ways)]

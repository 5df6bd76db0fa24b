"""Whose decision the table is waiting for, and what they may do."""

from rules.core.encounter import Id
from rules.core.verbs import Choices, Command
from rules.hippogryph import actions, harm, invoking, order, outcomes, rolls, story
from rules.hippogryph.scene import Contest, Member, State, Table
from rules.hippogryph.sheet import Approach, Character

# Everything else, from notes to removing someone, goes on while a choice is pending.
_MUST_WAIT = frozenset(
    {
        actions.attack,
        actions.advantage,
        actions.overcome,
        order.start,
        order.next_,
        order.handoff,
        harm.deal_stress,
        story.compel,
        story.recover,
        story.end,
    }
)


def permit(play: Table) -> None:
    """Hold other actions while a choice is pending. If the GM insists, it is settled the default way first."""
    if not play.state.scene.pending or play.command.verb not in _MUST_WAIT:
        return
    play.forbid(rolls.awaited(play.state))
    if contest := play.state.scene.open_roll:
        outcomes.settle(play, contest)
    while hits := play.state.scene.hits:
        harm.absorb_cheaply(play, hits[0])
    play.result = None


def choices(state: State) -> Choices | None:
    """Within a pending choice, the most promising command comes first."""
    if hits := state.scene.hits:
        return Choices(hits[0].target, [Command(harm.absorb, actors=(hits[0].target,))])
    if contest := state.scene.contest:
        return Choices(contest.actor.who, _on_the_roll(state, contest))
    if state.active is None or not any(order.takes_turns(state[who]) for who in state.order if who in state.combatants):
        return None
    member = state[state.active]
    acts = _actions(state, member) if order.has_action(state, member) else []
    return Choices(member.id, [*acts, Command(order.next_)])


def _on_the_roll(state: State, contest: Contest) -> list[Command]:
    member, actors = state[contest.actor.who], (contest.actor.who,)
    accept = Command(outcomes.accept, actors=actors)
    if contest.succeeds:
        return [accept]
    commands = []
    if -invoking.INVOKE_BONUS < contest.margin <= 0 and not contest.decided_by_faces:
        free = [place for place, _ in invoking.free_for(state, contest, member)]
        for place in dict.fromkeys((*free, *invoking.paid_for(state, contest, member))):
            commands.append(Command(invoking.invoke, {"name": place.name, "on": place.on}, actors))
    commands.append(accept)
    if outcomes.cost_of_success(contest):
        commands.append(Command(outcomes.accept, {"cost": True, "physical": 1}, actors))
    return commands


def _actions(state: State, member: Member) -> list[Command]:
    actors: tuple[Id, ...] = (member.id,)
    approaches = member.sheet.attacks or (_likeliest_attack(member.sheet),)
    return [
        Command(actions.attack, {"target": other.id, "using": each.traits, "mental": each.mental}, actors)
        for other in state.opponents(member)
        for each in approaches
    ]


def _likeliest_attack(sheet: Character) -> Approach:
    """Strength with Fight or Dexterity with Shoot, whichever adds more, for one who lists no attack."""

    def paired(attribute: str, start: str) -> tuple[int, tuple[str, ...]]:
        skills = [(rating, (skill,)) for skill, rating in sheet.skills.items() if skill.lower().startswith(start)]
        rating, skill = max([(0, ()), *skills])
        return sheet.attributes.get(attribute, 0) + rating, (attribute, *skill)

    return Approach(max(paired("str", "fight"), paired("dex", "shoot"))[1])

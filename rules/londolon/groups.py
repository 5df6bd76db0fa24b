"""Like monsters on one initiative count, who take their turns together when a command names several of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.core.encounter import Id
from rules.core.events import Remarked
from rules.core.groups import dealt_target
from rules.core.language.completion import ranked
from rules.core.text import listed
from rules.core.turns import share_turn
from rules.core.verbs import Command
from rules.londolon.magic import srd_spells
from rules.londolon.mechanics import condition_rules, hit_record, resources
from rules.londolon.state import Fighter, LondolonPlay, State
from rules.londolon.verbs.attack import attack, multiattack

Arguments = Mapping[str, Any]


def fellows(state: State) -> list[Fighter]:
    """Whoever is up, and those of its like whose turn has begun with it or is still to come."""
    if state.active is None or (leader := state[state.active]).hero:
        return []
    return [
        one
        for one in state.lineup()
        if one.initiative == leader.initiative
        and (one.kind, one.side, one.hero) == (leader.kind, leader.side, False)
        and not one.sheet.finished
        and (state.is_up(one.id) or one.id not in state.acted)
    ]


def _needs_the_turn(command: Command, one: Fighter) -> bool:
    """Reactions and traits can be used by several at once on anyone's turn, and do not begin their own."""
    said, name = command.arguments, command.arguments.get("name", "")
    if command.verb.cost not in ("action", "movement") or "free" in command.riders:
        return False
    if command.verb.name == "cast":
        return "reaction" not in said and srd_spells.find(name).cost != "reaction"
    sections = {each.name: each.section for each in one.sheet.block.abilities} if name else {}
    meant = ranked(name, sections)[:1]
    return "opportunity" not in said and all(sections[each] in ("action", "bonus") for each in meant)


def _excuse(one: Fighter, state: State, said: Arguments) -> str:
    """Why one sits out, so that it does not hold up the rest."""
    if why := condition_rules.hindrance(one):
        return f"{one.name} is {why}, and sits out"
    weapon = one.sheet.ability(said.get("with_", ""))
    return f"{one.name} has no {weapon.name} shot left" if weapon and not resources.is_ready(state, one, weapon) else ""


def each_actor(play: LondolonPlay) -> Iterator[tuple[Id, Arguments]]:
    """Under `force` nobody joins the turn: a ruling lets them act early, and takes nothing from them."""
    command, group = play.command, {one.id for one in fellows(play.state)}
    living = [who for who in command.actors if not play[who].sheet.finished]
    together = not command.force and bool(living) and group >= {*living} and _needs_the_turn(command, play[living[0]])
    if command.verb in (attack, multiattack):
        hit_record.forget_blows(play)
    if together and not all(_excuse(play[who], play.state, command.arguments) for who in living):
        yield from _sharing_the_turn(play, living)
    else:
        for seat, who in enumerate(command.actors):
            yield who, _dealt(play, who, seat) if command.verb is attack else command.arguments


def _sharing_the_turn(play: LondolonPlay, actors: Sequence[Id]) -> Iterator[tuple[Id, Arguments]]:
    said, seat = play.command.arguments, 0
    standing = [who for who in _targets(play.command) if play[who].sheet.status == "up"]
    for index, who in enumerate(actors):
        if standing and all(play[target].sheet.status != "up" for target in standing):
            play.emit(Remarked(f"Nobody is left to strike for {listed(play[each].name for each in actors[index:])}"))
            return
        if not play.state.is_up(who):
            share_turn(play, who)
        if excuse := _excuse(play[who], play.state, said):
            play.emit(Remarked(excuse))
        else:
            yield who, _dealt(play, who, seat)
            seat += 1


def _targets(command: Command) -> tuple[Id, ...]:
    """Those among whom the blows are dealt out."""
    key = {attack: "target", multiattack: "targets"}.get(command.verb)
    targets: tuple[Id, ...] = command.arguments[key] if key else ()
    return targets


def _dealt(play: LondolonPlay, who: Id, seat: int) -> Arguments:
    command = play.command
    if not (targets := _targets(command)):
        return command.arguments
    target = dealt_target(play.state, who, targets, seat)
    return {**command.arguments, **({"target": target} if command.verb is attack else {"targets": (target,)})}

"""`auto`, and what `auto=on` adds to other commands."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

from attrs import frozen

from rules.core.autopilot.loop import MOST_ROUNDS, Pilot, sides_left
from rules.core.delve import GOING
from rules.core.encounter import OBJECT, PARTY, AnyCombatant, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Voice
from rules.core.language.kinds import one_of
from rules.core.language.names import reference
from rules.core.options import has_no_gm
from rules.core.play import AnyPlay
from rules.core.tally import sum_up
from rules.core.text import listed
from rules.core.turns import require_fight
from rules.core.verbs import Command, verb
from rules.core.views import Tone

if TYPE_CHECKING:
    from rules.core.system import AnySystem


_MOST_NAMED = 8


@frozen
class AutopilotStopped(PublicEvent):
    """`sides` are those with someone still fighting."""

    tag = "autopilot-stopped"
    sides: tuple[str, ...]

    def tell(self, voice: Voice) -> str:
        if len(self.sides) > 1:
            return f"Neither side has won after {MOST_ROUNDS} rounds"
        if not self.sides:
            return "Nobody is left standing"
        return "Only the party is left standing" if self.sides == (PARTY,) else "Only the foes are left standing"

    def tone(self) -> Tone:
        return "strong"


def _lacks(system: "AnySystem", wants: Iterable[tuple[AnyCombatant, Sequence[str]]]) -> str:
    lacking = [(one, keys) for one, keys in wants if keys]
    if not lacking:
        return ""
    named = [f"{one.name} has no {listed(keys)}" for one, keys in lacking[:_MOST_NAMED]]
    if unnamed := len(lacking) - len(named):
        named.append(f"{unnamed} more lack something")
    first, keys = lacking[0]
    example = " ".join(f"{key}={system.tactics.example(key)}" for key in keys)
    return f"Too few numbers to play by: {'; '.join(named)}. Give them as in set {first.tag} {example}"


def too_few_numbers(system: "AnySystem", state: AnyEncounter) -> str:
    """One line naming whoever cannot fight unattended and what they lack, or nothing."""
    fighters = (one for one in state.present() if one.side != OBJECT and not one.sheet.finished)
    return _lacks(system, ((one, system.tactics.missing(one)) for one in fighters))


def _inability(play: AnyPlay, one: AnyCombatant) -> str:
    return _lacks(play.system, [(one, play.system.tactics.missing_to_act(one))]) if one.fighting else ""


def _automatic(play: AnyPlay) -> list[Id]:
    """One that has too few numbers is left out, so that the autopilot stops at its turn."""
    marked = (one for one in play.state.combatants.values() if one.auto and not one.waiting)
    return [one.id for one in marked if not _inability(play, one)]


def _turn(state: AnyEncounter) -> tuple[int, Id | None]:
    return state.round, state.active


def take_step(play: AnyPlay, command: Command) -> None:
    """Decide a command from the table, with all that the creatures on `auto=on` do about it."""
    _decide(play, command)
    if not (command.verb is auto and command.arguments):
        sum_up(play, command.actors)


def _decide(play: AnyPlay, command: Command) -> None:
    before = play.state
    if command.verb.name == "rest" and before.delve and before.delve.ending == GOING:
        play.command = command
        play.forbid("In a delve a rest has its price, and is one of the choices at each fork")
    if command.verb is auto or not before.round or not any(one.auto for one in before.combatants.values()):
        play.do(command)
        return
    play.command = command
    pilot = Pilot(play, _automatic(play))
    if command.verb.name == "next":
        _pass_turn(pilot, command)
    else:
        play.do(command)
        # The command may have changed who is automatic. The reply is about it, and not about the answers to it.
        pilot, result = Pilot(play, _automatic(play)), play.result
        if play.state.round:
            pilot.answer()
        play.result = result
    if play.state.round and _turn(play.state) != _turn(before):
        pilot.play_on()


def _pass_turn(pilot: Pilot, command: Command) -> None:
    play, active = pilot.play, pilot.play.state.active
    if active is not None and play[active].auto and (why := _inability(play, play[active])):
        play.forbid(why)
    pilot.answer()
    if active in play.piloted and not command.force:
        pilot.play_turn(command if command.arguments else None)
        if play.events:
            return
    if active is not None and has_no_gm(play.state) and (owed := play.system.solo.owed(play[active])):
        play.do(owed)
        # One whom the roll has put back on their feet still has the turn.
        if play[active].fighting:
            return
    pilot.interject()
    if not pilot.interrupted:
        play.do(command)


@verb("auto", "Let the autopilot play this turn, or with `all` the rest of the fight.", key="p")
def auto(play: AnyPlay, extent: Annotated[str, one_of("all")] = "") -> None:
    require_fight(play)
    if extent:
        _play_out(play)
    else:
        _play_one_turn(play)


def _play_out(play: AnyPlay) -> None:
    if why := too_few_numbers(play.system, play.state):
        raise NotUnderstood(why)
    if len(sides_left(play.system, play.state)) < 2:
        raise NotUnderstood("There are not two sides left to fight: end finishes the fight")
    Pilot(play, [one.id for one in play.state.present()]).play_on()
    sides = sorted(sides_left(play.system, play.state))
    play.emit(AutopilotStopped(tuple(sides)))
    play.result = {"winner": sides[0] if len(sides) == 1 else None, "round": play.state.round}


def _play_one_turn(play: AnyPlay) -> None:
    state, choices = play.state, play.system.choices(play.state)
    if choices is None:
        raise NotUnderstood("Nobody is left to take a turn: end finishes the fight")
    waited_for = play[choices.who]
    # With nobody named, the choice on the table is handed over too, whoever's it is.
    asked = waited_for if play.named is None and waited_for.hero else play.actor
    if asked.id not in (state.active, choices.who):
        raise NotUnderstood(f"It is not {asked.name}'s turn")
    automatic = _automatic(play)
    # A monster's choice on this turn is the GM's, who has just handed it over. A hero's is a player's.
    monsters = [one.id for one in state.present() if not one.hero]
    if waited_for.id not in (asked.id, *automatic, *monsters):
        hint = f"{reference(state, waited_for)}: auto"
        raise NotUnderstood(f"The choice is {waited_for.name}'s. To leave it to the autopilot, give {hint}")
    if asked.id == state.active and (why := _inability(play, asked)):
        raise NotUnderstood(why)
    pilot = Pilot(play, list(dict.fromkeys((asked.id, *automatic))), monsters)
    if pilot.play_turn() and not pilot.interrupted:
        Pilot(play, automatic).play_on()

"""What one key can do on a hero's turn: attack the target, step to a zone, or use something."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve, frozen

from rules.core import loot
from rules.core.encounter import AnyCombatant, AnyEncounter
from rules.core.errors import Refusal
from rules.core.game import Game
from rules.core.language.names import reference
from rules.core.language.parser import parse
from rules.core.library.transfer import offstage
from rules.core.odds.calculator import Trial, highest
from rules.core.system import AnySystem
from rules.core.text import fold, quote
from rules.core.timeline import Timeline
from rules.core.verbs import Command
from rules.core.views import Offer
from rules.core.zones import apart, steps_between

PLAIN_ATTACK = "attack "
PLAIN_KEYS = BACK, FORWARD, FEATURE, POTION = "<", ">", "x", "d"


@frozen
class Aim:
    """A whole command. If a `step` must come first, `game` is as that would leave things."""

    game: Game
    command: str
    step: str = ""
    catches_friends: bool = False


def aim(game: Game, opening: str, foes: Sequence[AnyCombatant]) -> Aim | None:
    """An attack on the first foe, from here or else after a step that provokes nobody. None for a cure, say."""
    state, found = game.state, _from_here(game, opening, foes)
    if opening != PLAIN_ATTACK or state.active is None:
        return found or _after_a_step(game, opening, foes)
    # With no weapon named, one who fights hand to hand closes in, and one who keeps back never does.
    return found if game.system.solo.keeps_back(state[state.active]) else _after_a_step(game, opening, foes) or found


def _after_a_step(game: Game, opening: str, foes: Sequence[AnyCombatant]) -> Aim | None:
    state, foe = game.state, foes[0]
    if state.active is None or state.engaged.get(state.active) or steps_between(state, state[state.active], foe) != 1:
        return None
    step, after = f"move {quote(foe.zone)}", Game(game.system, store=game.store)
    after.timeline = Timeline(state)
    try:
        after.run(step)
    except Refusal:
        return None
    found = _from_here(after, opening, foes)
    return found and evolve(found, step=step)


def _tried(game: Game, text: str) -> tuple[Command, Trial] | None:
    """None unless it is an action that the rules allow."""
    with suppress(Refusal):
        if (command := parse(text, game.scope())).verb.cost:
            return command, Trial(offstage(game.system, game.state), command, highest, whole=False)
    return None


def _from_here(game: Game, opening: str, foes: Sequence[AnyCombatant]) -> Aim | None:
    state, foe = game.state, foes[0]
    named = [reference(state, each) for each in foes if not apart(each, foe)]
    if not (tried := _tried(game, opening + named[0])):
        return None
    command, trial = tried
    if (test := trial.first_test) and test.who == foe.id:
        here = [one for one in state.present() if foe.zone and one.zone == foe.zone and one.fighting]
        # An area that fills a zone spares nobody in it.
        if len(here) > 1 and _tried(game, whole_zone := opening + quote(foe.zone)):
            return Aim(game, whole_zone, catches_friends=any(one.side != foe.side for one in here))
        return Aim(game, opening + ",".join(named[: _head_count(game, command)]))
    harmed = {test.target} if test else {harm.target for event in trial.events if (harm := event.harm())}
    return Aim(game, opening + named[0]) if foe.id in harmed else None


def _head_count(game: Game, command: Command) -> int:
    """How many an effect catches. With no map, that is as many as the autopilot would be allowed."""

    def names(each: Command) -> set[str]:
        return {fold(value) for value in each.arguments.values() if isinstance(value, str)}

    choices = game.system.choices(game.state)
    alike = (each for each in (choices.commands if choices else ()) if each.verb is command.verb)
    aims = (value for each in alike if names(each) == names(command) for value in each.arguments.values())
    return max((len(aim) for aim in aims if isinstance(aim, tuple)), default=1) or 1


def steps_for(state: AnyEncounter, one: AnyCombatant) -> list[Offer]:
    """To the neighbouring zones on either side, as the Field pane draws them."""
    names = [zone.name for zone in state.field.zones]
    near = state.field.neighbours.get(one.zone, ())
    before = [name for name in near if names.index(name) < names.index(one.zone)]
    ways = ((BACK, before[-1:]), (FORWARD, [name for name in near if name not in before][:1]))
    return [Offer(key, name, f"move {quote(name)}") for key, found in ways for name in found]


def things_to_use(system: AnySystem, state: AnyEncounter, one: AnyCombatant) -> list[Offer]:
    offers = []
    if state.delve and (feature := state.delve.feature) and feature.zone == one.zone:
        offers.append(Offer(FEATURE, feature.text, "exploit"))
    if (potion := next(filter(loot.heals, loot.reachable(state, one.id)), None)) and system.health(one).share != 1:
        offers.append(Offer(POTION, "potion", f"use {quote(potion)}"))
    return offers

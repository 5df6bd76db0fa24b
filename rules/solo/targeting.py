"""Finishing a half-typed command with a target, so that one key can attack."""

from collections.abc import Sequence

from rules.core.encounter import AnyCombatant
from rules.core.errors import Refusal
from rules.core.game import Game
from rules.core.language.names import reference
from rules.core.language.parser import parse
from rules.core.library.transfer import offstage
from rules.core.odds.calculator import Trial, highest
from rules.core.text import fold
from rules.core.verbs import Command


def aimed_at(game: Game, opening: str, foes: Sequence[AnyCombatant]) -> str:
    """The whole command, if naming the first foe makes it an attack on them. Nothing for a cure, say."""
    foe, named = foes[0], [reference(game.state, each) for each in foes]
    try:
        command = parse(opening + named[0], game.scope())
        if not command.verb.cost:
            return ""
        trial = Trial(offstage(game.system, game.state), command, highest, whole=False)
    except Refusal:
        return ""
    if test := trial.first_test:
        if test.who == foe.id:
            return opening + ",".join(named[: _head_count(game, command)])
        return opening + named[0] if test.target == foe.id else ""
    harms = (event.harm() for event in trial.events)
    return opening + named[0] if any(harm and harm.target == foe.id for harm in harms) else ""


def _head_count(game: Game, command: Command) -> int:
    """How many an effect catches. With no map, that is as many as the autopilot would be allowed."""

    def names(each: Command) -> set[str]:
        return {fold(value) for value in each.arguments.values() if isinstance(value, str)}

    choices = game.system.choices(game.state)
    alike = (each for each in (choices.commands if choices else ()) if each.verb is command.verb)
    aims = (value for each in alike if names(each) == names(command) for value in each.arguments.values())
    return max((len(aim) for aim in aims if isinstance(aim, tuple)), default=1) or 1

"""Finishing a half-typed command with a target, so that one key can attack."""

from rules.core.encounter import AnyCombatant
from rules.core.errors import Refusal
from rules.core.game import Game
from rules.core.grammar import parse
from rules.core.names import reference
from rules.core.travel import offstage
from rules.core.trial import Trial, highest


def aimed_at(game: Game, opening: str, foe: AnyCombatant) -> str:
    """The whole command, if naming the foe makes it a roll against them. Nothing for a cure or a fireball."""
    text = opening + reference(game.state, foe)
    try:
        command = parse(text, game.scope())
        test = Trial(offstage(game.system, game.state), command, highest, whole=False).first_test
    except Refusal:
        return ""
    return text if command.verb.cost and test and test.target == foe.id else ""

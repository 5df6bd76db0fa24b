"""The `attack` command."""

from typing import Annotated

from rules.basic.mechanics.attack import strike
from rules.basic.state import UP, Attack, BasicPlay, Fighter
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Count, Kind, Number, Scope, Who, read_name
from rules.core.text import either, fold, quote, shorten
from rules.core.verbs import verb


def _own_attacks(scope: Scope) -> list[str]:
    return [] if scope.actor is None else [each.name for each in scope.state[scope.actor].sheet.attacks]


OwnAttack = Annotated[str, Kind("ATTACK", read_name, _own_attacks)]


@verb("attack", "Make one attack, or give a player's totals: attack WHO 17 9.", cost="action", key="a")
def attack(
    play: BasicPlay, target: Who, total: Number | None = None, damage: Count | None = None, *, with_: OwnAttack = ""
) -> None:
    """Games differ on how many attacks a turn allows, so one too many is never refused."""
    attacker = play.actor
    chosen = _named(attacker, with_) if with_ else next(iter(attacker.sheet.attacks), None)
    if chosen is None and total is None:
        raise NotUnderstood(
            f"{attacker.name} has no attack listed. Give the totals, as in attack {play[target].tag} 17 9, "
            f'or set {quote(attacker.name)} attack="Sword +4 1d8+2"'
        )
    if attacker.sheet.status != UP:
        play.forbid(f"{attacker.name} is {attacker.sheet.status}")
    if play[target].sheet.finished:
        play.forbid(f"{play[target].name} is dead")
    strike(play, target, chosen, total, damage)


def _named(one: Fighter, name: str) -> Attack:
    """The attack with this name, or the only one whose name begins so."""
    by_name = {fold(each.name): each for each in one.sheet.attacks}
    fitting = [each for key, each in by_name.items() if key.startswith(fold(name))]
    if fold(name) not in by_name and len(fitting) != 1:
        choice = f": choose {shorten(either(each.name for each in one.sheet.attacks), 200)}" if by_name else ""
        raise NotUnderstood(f'{one.name} has no one attack called "{shorten(name)}"{choice}')
    return by_name.get(fold(name), fitting[0])

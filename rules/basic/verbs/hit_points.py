"""The `damage` and `heal` commands."""

from typing import Annotated

from rules.basic.mechanics.damage import hurt, restore
from rules.basic.state import BasicPlay
from rules.core.dice import Dice, parse_dice
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Kind, Scope, Several, always, read_name
from rules.core.text import listed, shorten
from rules.core.verbs import verb


def _read_points(text: str, scope: Scope) -> Dice:
    dice = parse_dice(text)
    if not dice.pools and dice.flat < 0:
        raise NotUnderstood("The amount cannot be negative")
    return dice


def _read_type(text: str, scope: Scope) -> str:
    if not text[:1].isalpha():
        raise NotUnderstood(f'"{shorten(text)}" is not a type of damage, such as fire')
    return read_name(text, scope)


Points = Annotated[Dice, Kind("DICE", _read_points, joins=always)]
DamageType = Annotated[str, Kind("TYPE", _read_type)]


@verb("damage", "Deal damage. A type counts for `resist` and its like.", key="d", on_selection=True)
def damage(play: BasicPlay, targets: Several, amount: Points, type_: DamageType = "") -> None:
    roll = play.roll(amount, purpose="damage")
    dealer = play.state.active if play.named is None else play.named
    for who in targets:
        hurt(play, who, roll, type_=type_, by=None if dealer == who else dealer)


@verb("heal", "Restore hit points, and get those who are down back up.", key="h", on_selection=True)
def heal(play: BasicPlay, targets: Several, amount: Points) -> None:
    living = [who for who in targets if not play[who].sheet.finished]
    if not living:
        play.forbid(f"Healing does not raise the dead: {listed(play[who].name for who in targets)}")
    roll = play.roll(amount, purpose="healing")
    for who in living or targets:
        restore(play, who, roll)

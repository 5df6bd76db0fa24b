"""Initiative: highest first, then the higher bonus, then whoever was added first."""

from collections.abc import Iterable, Sequence

from rules.basic.options import INITIATIVE, INITIATIVE_DICE
from rules.basic.state import BasicPlay
from rules.core.dice import parse_dice
from rules.core.encounter import Id
from rules.core.features import query, rolls
from rules.core.initiative import InitiativeSet, sort_order


def open_round(play: BasicPlay) -> None:
    state = play.state
    if state.round == 1:
        _roll(play, (who for who in state.order if state[who].initiative is None))
    elif INITIATIVE.of(state) == "every-round":
        _roll(play, (one.id for one in state.lineup() if one.fighting))
    resort(play)


def join(play: BasicPlay, joining: Sequence[Id]) -> None:
    _roll(play, (who for who in joining if play[who].initiative is None))
    resort(play, joining)


def resort(play: BasicPlay, joining: Sequence[Id] = ()) -> None:
    sort_order(play, lambda one: (-one.sheet.init_bonus, one.id), joining)


def _roll(play: BasicPlay, rollers: Iterable[Id]) -> None:
    bonuses = {who: (("bonus", bonus),) if (bonus := play[who].sheet.init_bonus) else () for who in sorted(rollers)}
    changes = {who: query.change_to(play.system.vocabulary, play.state, "initiative", play[who]) for who in bonuses}
    dice = parse_dice(INITIATIVE_DICE.of(play.state))
    for who, roll in rolls.roll_each(play, dice, "initiative", bonuses, changes).items():
        play.emit(InitiativeSet((who,), roll))

"""Regaining hit points, and gaining temporary ones."""

from collections.abc import Sequence
from itertools import takewhile

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.events import Remarked
from rules.core.features import triggers
from rules.londolon.mechanics import condition_rules, conditions, trait_words
from rules.londolon.mechanics.hp_events import Bolstered, Healed
from rules.londolon.mechanics.words import CANNOT_HEAL
from rules.londolon.state import (
    LondolonPlay,
)


def restore(play: LondolonPlay, who: Id, amount: int) -> None:
    """Heal. Any healing at all brings round one who is down."""
    one = play[who]
    if (why := condition_rules.grant_on(one, CANNOT_HEAL)) and not play.command.force:
        play.emit(Remarked(f"{one.name} regains no hit points under {why.title()}, unless you force it"))
        return
    vitals, most = one.sheet.vitals, condition_rules.hit_point_maximum(play.state, one)
    if vitals.hp is None or most is None:
        vitals = changed(vitals, taken=max(0, vitals.taken - amount))
    else:
        vitals = changed(vitals, hp=min(most, vitals.hp + amount))
    play.emit(Healed(who, changed(vitals, status="up", successes=0, failures=0) if amount else vitals, amount))
    if one.sheet.status != "up":
        conditions.follow_status(play, who)
    if amount and one.effects:
        triggers.fire(play, trait_words.WHEN_HEALED, who, amount=amount)


def healable(play: LondolonPlay, targets: Sequence[Id]) -> Sequence[Id]:
    if alive := [who for who in targets if not play[who].sheet.finished]:
        return alive
    play.forbid(f"{play[targets[0]].name} is dead, and healing does nothing for the dead")
    return targets


def bolster(play: LondolonPlay, who: Id, points: int) -> None:
    one = play[who]
    if (why := condition_rules.grant_on(one, trait_words.NO_TEMP)) and not play.command.force:
        play.emit(Remarked(f"{one.name} gains no temporary hit points under {why.title()}, unless you force it"))
    elif points > one.sheet.temp_hp:
        play.emit(Bolstered(who, changed(one.sheet.vitals, temp_hp=points)))
    else:
        play.emit(Remarked(f"{one.name} keeps {one.sheet.temp_hp} temporary hit points: they do not stack"))


def healed_so_far(play: LondolonPlay) -> int:
    """By the ability or spell that is being used."""
    since = takewhile(lambda event: not event.means(), reversed(play.events))
    return sum(event.amount for event in since if isinstance(event, Healed))

"""Which of its listed attacks a combatant uses."""

from collections.abc import Sequence
from typing import Annotated

from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Kind, Scope, read_name
from rules.core.language.names import starts_a_word
from rules.core.text import either, fold, shorten
from rules.orlandia.mechanics.conditions import DISARMED
from rules.orlandia.state import Attack, Budget, Fighter, OrlandiaPlay


def _listed_attacks(scope: Scope) -> list[str]:
    return [] if scope.actor is None else [attack.name for attack in scope.state[scope.actor].sheet.attacks]


AttackName = Annotated[str, Kind("NAME", read_name, _listed_attacks)]


def dropped(one: Fighter) -> int | None:
    """The place of the weapon that a disarmed combatant has lost: the first that is not natural."""
    if not one.has(DISARMED):
        return None
    return next((place for place, attack in enumerate(one.sheet.attacks) if not attack.natural), None)


def at_hand(one: Fighter) -> list[Attack]:
    lost = dropped(one)
    return [attack for place, attack in enumerate(one.sheet.attacks) if place != lost]


def first_melee(one: Fighter) -> Attack | None:
    return next((attack for attack in at_hand(one) if not attack.ranged), None)


def places_named(one: Fighter, name: str) -> list[int]:
    """Where the attack with this name is listed. The start of any word of the name is enough."""
    names = [fold(attack.name) for attack in one.sheet.attacks]
    wanted = fold(name)
    fitting = {wanted} if wanted in names else {each for each in names if starts_a_word(each, wanted)}
    if len(fitting) != 1:
        known = either(dict.fromkeys(attack.name for attack in one.sheet.attacks))
        advice = f"choose {known}" if known else "it has none listed"
        raise NotUnderstood(f'"{shorten(name)}" does not name one attack of {one.name}: {advice}')
    return [place for place, each in enumerate(names) if each in fitting]


def has_routine(one: Fighter) -> bool:
    """A monster makes all its melee attacks in one action. Anyone with a class uses one weapon."""
    return not one.hero and not one.sheet.profession


def routine(one: Fighter, lead: int) -> list[int]:
    """The strikes of one attack action that starts from the attack listed at `lead`."""
    return strikes_from(one.sheet.attacks, lead, whole_routine=has_routine(one))


def strikes_from(attacks: Sequence[Attack], lead: int, *, whole_routine: bool) -> list[int]:
    if not whole_routine or attacks[lead].ranged or attacks[lead].alone:
        return [lead] * attacks[lead].times
    return [
        place for place, each in enumerate(attacks) if not each.ranged and not each.alone for _ in range(each.times)
    ]


def strikes_left(one: Fighter, budget: Budget) -> list[int]:
    """What is still to come of a routine, leaving out any attack that has since gone from the list."""
    return [place for place in budget.routine if place < len(one.sheet.attacks)]


def keep_to_hand(play: OrlandiaPlay, one: Fighter, places: list[int]) -> list[int]:
    """Leave out the weapon that was knocked away, and refuse if that leaves nothing."""
    if not one.has(DISARMED):
        return places
    lost = dropped(one)
    usable = [place for place in places if place != lost]
    if not usable:
        play.forbid(f"{one.name} is disarmed: pick-up gets the weapon back, or with= uses another")
    return usable or places


def wielded(play: OrlandiaPlay, one: Fighter, name: str = "", *, melee: bool = False) -> Attack | None:
    """The attack that was named, or else the first that will do. None if there is none listed."""
    attacks = one.sheet.attacks
    if name:
        places = places_named(one, name)
    else:
        places = [place for place, attack in enumerate(attacks) if not (melee and attack.ranged)][:1]
    places = keep_to_hand(play, one, places)
    if places and melee and attacks[places[0]].ranged:
        play.forbid(f"{play.command.verb.name} needs a melee attack, and {attacks[places[0]].name} is ranged")
    return attacks[places[0]] if places else None

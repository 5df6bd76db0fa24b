"""The ways in which a combatant can use its listed attacks, worked out once for each list."""

from functools import lru_cache

from attrs import frozen

from rules.core.text import fold
from rules.orlandia.mechanics.weapons import dropped, has_routine, strikes_from
from rules.orlandia.state import Attack, Fighter


@frozen
class Repertoire:
    # Each distinct attack action, under the name that `with=` starts it by. The default has no name.
    actions: dict[str, tuple[Attack, ...]]
    # The hardest-hitting weapon of each sort, for the maneuvers that strike once.
    melee: Attack | None
    missile: Attack | None
    # The first two listed attacks, if both are at hand and for melee.
    pair: tuple[Attack, ...]


def repertoire(one: Fighter) -> Repertoire:
    return _repertoire(one.sheet.attacks, has_routine(one), dropped(one))


@lru_cache(maxsize=512)
def _repertoire(attacks: tuple[Attack, ...], whole_routine: bool, lost: int | None) -> Repertoire:
    names = [fold(attack.name) for attack in attacks]
    # A name that stands for two different attacks cannot be trusted to pick either.
    nameable = [
        place
        for place, attack in enumerate(attacks)
        if place != lost
        and all(other == attack for other, name in zip(attacks, names, strict=True) if name == names[place])
    ]
    actions: dict[str, tuple[Attack, ...]] = {}
    for name, lead in (*[("", 0)] * bool(attacks), *((attacks[place].name, place) for place in nameable)):
        places = strikes_from(attacks, lead, whole_routine=whole_routine)
        strikes = tuple(attacks[place] for place in places if place != lost)
        if strikes and strikes not in actions.values():
            actions[name] = strikes
    by_harm = sorted((attacks[place] for place in nameable), key=lambda attack: -attack.damage.mean)
    pair = attacks[:2]
    return Repertoire(
        actions,
        melee=next((attack for attack in by_harm if not attack.ranged), None),
        missile=next((attack for attack in by_harm if attack.ranged), None),
        pair=pair if len(pair) == 2 and lost is None and not any(attack.ranged for attack in pair) else (),
    )

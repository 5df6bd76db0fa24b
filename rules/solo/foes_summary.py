"""What the foes have just done, in one line, because a small screen shows only the end of the log."""

from collections import Counter
from collections.abc import Iterable

from rules.core.encounter import PARTY, AnyEncounter, Id
from rules.core.events import SUCCESSES, Event, Tested


def recap(state: AnyEncounter, events: Iterable[Event], harm_unit: str) -> tuple[str, bool]:
    """The line, and whether the party was hurt."""
    dealt: Counter[Id] = Counter()
    last_attack_missed: dict[Id, bool] = {}
    for event in events:
        if (harm := event.harm()) and harm.source is not None and state[harm.target].side == PARTY:
            dealt[harm.source] += harm.amount
        elif isinstance(event, Tested) and event.attack:
            last_attack_missed[event.who] = event.outcome not in SUCCESSES
    deeds = [
        f"{state[who].name} deals {dealt[who]} {harm_unit}" if dealt[who] > 0 else f"{state[who].name} misses"
        for who in (*last_attack_missed, *(who for who in dealt if who not in last_attack_missed))
        if state[who].side != PARTY and (dealt[who] > 0 or last_attack_missed.get(who))
    ]
    return " · ".join(deeds), any(amount > 0 for amount in dealt.values())

"""The commands that one key gives."""

from rules.core.names import reference
from rules.core.text import quote
from rules.core.views import Offer
from rules.orlandia.conditions import TURNED, helplessness
from rules.orlandia.delaying import delayers
from rules.orlandia.groups import fellows
from rules.orlandia.scene import Fight, Fighter

_DIGITS = "1234567890"


def shortcuts(state: Fight, one: Fighter) -> list[Offer]:
    who = reference(state, one)
    return [
        Offer(digit, attack.name, f"{who}: attack with={quote(attack.name)} ", ready=False)
        for digit, attack in zip(_DIGITS, one.sheet.attacks, strict=False)
    ]


def offers(state: Fight) -> list[Offer]:
    if state.active is None:
        return []
    offered = []
    group = fellows(state)
    armed = [
        one for one in group if state.scene.budget(one.id).normal and not helplessness(one) and not one.has(TURNED)
    ]
    if len(armed) > 1:
        everyone = ",".join(reference(state, one) for one in armed)
        offered.append(Offer("g", f"attack with all {len(armed)}", f"{everyone}: attack ", ready=False))
    if any(one.id not in state.acted for one in group):
        offered.append(Offer("t", "end the group's turn", "next-group"))
    if waiting := delayers(state):
        # Against an enemy an interrupt is never worse, since its loser goes straight after.
        verb = "act" if waiting[0].side == state[state.active].side else "interrupt"
        offered.append(Offer("e", f"{waiting[0].name} {verb}s", f"{reference(state, waiting[0])}: {verb}"))
    return offered

"""The commands that one key gives."""

from collections.abc import Iterator

from attrs import evolve

from rules.core.features import answers
from rules.core.language.names import reference
from rules.core.text import fold, quote
from rules.core.views import SHORTCUT_KEYS, Offer
from rules.orlandia.mechanics import powers
from rules.orlandia.mechanics.conditions import DISARMED, GRAPPLED, PINNED
from rules.orlandia.mechanics.groups import fellows
from rules.orlandia.mechanics.holds import held_by, holders
from rules.orlandia.mechanics.words import WORDS
from rules.orlandia.options import INITIATIVE
from rules.orlandia.state import Fighter, State
from rules.orlandia.verbs import actions, movement, unarmed
from rules.orlandia.verbs.affordable import can_afford, can_attack
from rules.orlandia.verbs.delay import delayers

_KEYS = "gte"


def shortcuts(state: State, one: Fighter) -> list[Offer]:
    """Attacks, then powers, then spells."""
    who = reference(state, one)
    commands = [
        *((attack.name, "attack with=") for attack in one.sheet.attacks),
        *((name, "use ") for name in powers.usable(one)),
        *((spell.name, "cast ") for spell in powers.prepared(one.sheet)),
    ]
    return [
        Offer(digit, name, f"{who}: {opening}{quote(name)} ", ready=False)
        for digit, (name, opening) in zip(SHORTCUT_KEYS, commands, strict=False)
    ]


def offers(state: State) -> list[Offer]:
    if state.active is None:
        return [*answers.offered(WORDS, state)[:1], *_before_a_fight(state)]
    one = state[state.active]
    by_key: dict[str, Offer] = {}
    for offer in (*_for_a_delayer(state, one), *_for_the_group(state), *_for_a_struggle(state, one)):
        # An offer whose own key is taken gets a spare one, if there is any.
        if key := next((key for key in (offer.key, *_KEYS) if key not in by_key), None):
            by_key[key] = evolve(offer, key=key)
    return [*answers.offered(WORDS, state)[:1], *(by_key[key] for key in _KEYS if key in by_key)]


def _before_a_fight(state: State) -> Iterator[Offer]:
    kinds = [fold(one.kind) for one in state.combatants.values() if not one.hero]
    if not state.round and INITIATIVE.name not in state.options and len(set(kinds)) < len(kinds):
        yield Offer("g", "Like monsters share one die, and attack together", f"option {INITIATIVE.name}=group")


def _for_a_delayer(state: State, up: Fighter) -> Iterator[Offer]:
    if waiting := delayers(state):
        # Against an enemy an interrupt is never worse, since its loser goes straight after.
        verb = "act" if waiting[0].side == up.side else "interrupt"
        yield Offer("e", f"{waiting[0].name} {verb}s", f"{reference(state, waiting[0])}: {verb}", who=waiting[0].id)


def _for_the_group(state: State) -> Iterator[Offer]:
    group = fellows(state)
    armed = [one for one in group if can_attack(one, state.scene.budget(one.id))]
    if len(armed) > 1:
        everyone = ",".join(reference(state, one) for one in armed)
        yield Offer("g", f"attack with all {len(armed)}", f"{everyone}: attack ", ready=False)
    if any(one.id not in state.acted for one in group):
        yield Offer("t", "end the group's turn", "next-group")


def _for_a_struggle(state: State, one: Fighter) -> Iterator[Offer]:
    """What follows from a hold, a fall or a lost weapon."""
    pinned, held = held_by(state, one.id, PINNED), held_by(state, one.id, GRAPPLED)
    likely = [
        ("g", unarmed.break_pin, "break the pin", None),
        *(("g", unarmed.grapple, "escape from", state[who]) for who in holders(one, GRAPPLED)[:1]),
        *(("g", unarmed.injure, "injure", foe) for foe in pinned[:1]),
        *(("g", unarmed.pin, "pin", foe) for foe in held[:1]),
        *(("t", unarmed.throw, "throw", foe) for foe in held[:1]),
        ("t", movement.stand, "stand up", None),
        *[("t", actions.pick_up, "pick up the weapon", None)] * one.has(DISARMED),
    ]
    for key, verb, label, foe in likely:
        if can_afford(state, one, verb):
            name, tag = ("", "") if foe is None else (f" {foe.name}", f" {reference(state, foe)}")
            yield Offer(key, label + name, verb.name + tag, who=one.id)

"""What the GM would otherwise have to remember. Each shows while it applies, and none blocks anything."""

from collections.abc import Iterator

from attrs import evolve

from rules.core.copying import for_latest
from rules.core.encounter import Id
from rules.core.features.triggers import TURN_END
from rules.core.language.names import reference
from rules.core.text import quote
from rules.core.views import Line, Offer, Panel, pips
from rules.londolon.magic import answers, running
from rules.londolon.mechanics import abilities, budget, dying, resources, revising
from rules.londolon.mechanics.offers import open_now
from rules.londolon.state import Fighter, Hit, State
from rules.londolon.verbs import movement

_YES, _LEGENDARY = "y", "e"
_MOST_SHOWN = 3
_LONGEST_NAME = 12


def _short(one: Fighter) -> str:
    """A reminder has about 35 columns, so an Adult Red Dragon is the Dragon."""
    words = one.name.split()
    return one.name if len(one.name) <= _LONGEST_NAME else " ".join(words[-2:] if words[-1].isdecimal() else words[-1:])


def _offer(state: State, one: Fighter, label: str, command: str, *, ready: bool = True) -> Offer:
    return Offer(_YES, f"{_short(one)}: {label}", f"{reference(state, one)}: {command}", ready, who=one.id)


def _spells_in_answer(state: State) -> Iterator[Offer]:
    """A hit that can be turned comes first."""
    last = state.scene.last_spell
    found = [(one, *each) for one in state.lineup() for each in answers.open_to(state, one)]
    for one, spell, slot, target in sorted(found, key=lambda each: not each[1].parry):
        gist = "turns the hit" if spell.parry else last.name if last and spell.answers == "spell" else ""
        aimed = "" if spell.on_self else f" {reference(state, target)}"
        yield _offer(state, one, f"{spell.name} {gist}".strip(), f"cast {quote(spell.name.lower())} {slot}{aimed}")


def _lingering_spells(state: State, one: Fighter) -> Iterator[Offer]:
    for caster, spell in running.may_strike(state, one):
        when = "if it ends there" if spell.lingers == TURN_END else "if in it"
        command = f"cast {quote(spell.name.lower())} {reference(state, one)} again" + " free" * (spell.again != "free")
        yield evolve(_offer(state, caster, f"{spell.name}, {when}", command), who=None)


def _was_harmless(blow: Hit) -> bool:
    """It carried damage or conditions, and none got through. A bare save may have an effect that only the GM knows."""
    carried = blow.impact.hurts or blow.impact.effects
    return bool(carried and blow.outcome and not (blow.outcome.dealt or blow.outcome.gained))


def _answers_to_blows(state: State, one: Fighter) -> Iterator[Offer]:
    resistance, failed = revising.legendary_resistance(one), revising.last_blow(state, "saved", one.id)
    if resistance and failed and not _was_harmless(failed) and revising.is_open(state, failed):
        left = resources.uses_left(one.sheet, resistance)
        if left != 0:
            count = f" {pips(left, resistance.limit.uses)}" if left and resistance.limit else ""
            yield _offer(state, one, f"Legendary Resistance{count}", "revise saved")
    if not revising.is_fresh(state, state.scene.blows[0]):
        return
    for trait in one.sheet.section("trait") if one.sheet.finished else ():
        if trait.cue == "death":
            yield _offer(state, one, trait.name, f"use {quote(trait.name)} ", ready=False)


def _on_own_turn(state: State, one: Fighter) -> Iterator[Offer]:
    if dying.owes_death_save(one):
        yield _offer(state, one, "death save", "deathsave")
    if one.sheet.spent.action or one.sheet.finished:
        return
    for foe in state.opponents(one):
        for aura in foe.sheet.block.abilities:
            if aura.cue == "turn start" and (near := abilities.is_cued(state, foe, aura, one)) is not False:
                label = aura.name + ", if near" * (near is None)
                yield _offer(state, foe, label, f"use {quote(aura.name)} {reference(state, one)}")


def _on_others_turns(state: State, one: Fighter) -> Iterator[Offer]:
    if abilities.lair_due(state, one) and abilities.has_just_passed_lair_count(state):
        yield _offer(state, one, f"lair action (count {abilities.LAIR_COUNT})", "lair ", ready=False)
    if (plan := one.sheet.readied) and state.active != one.id and not budget.objection(state, one, "reaction"):
        yield _offer(state, one, f"release, when {plan.trigger}", "release ", ready=False)


def _opportunity_attacks(state: State) -> Iterator[Offer]:
    for who, trail in state.trails.items():
        mover = state[who]
        for foe in (state[each] for each in dict.fromkeys(trail.provoked)):
            if {who, foe.id} <= state.combatants.keys() and movement.may_strike(state, foe, mover):
                weapon = movement.opportunity_attack(state, foe)
                using = f" with={quote(weapon.name)}" if weapon else ""
                yield _offer(state, foe, "opportunity attack", f"attack {reference(state, mover)} opportunity{using}")


@for_latest
def _due(state: State) -> list[Offer]:
    """The most pressing first."""
    struck = dict.fromkeys(blow.target for blow in reversed(state.scene.blows) if blow.target in state.combatants)
    due = [offer for who in struck for offer in _answers_to_blows(state, state[who])]
    last, turn = state.scene.last_spell, (state.round, state.active)
    spells = list(_spells_in_answer(state)) if last or state.scene.blows else []
    # What is left from an earlier turn must not take the key from this turn's business.
    late = spells if last and last.turn != turn else []
    due += [] if late else spells
    due += [opening.offer(_short(opening.owner)) for opening in open_now(state)]
    due += _opportunity_attacks(state)
    if state.active is not None:
        due += _on_own_turn(state, state[state.active])
        due += () if state[state.active].sheet.finished else _lingering_spells(state, state[state.active])
        due += [offer for one in state.lineup() for offer in _on_others_turns(state, one)]
    return due + late


@for_latest
def _legendary(state: State) -> list[Offer]:
    return [
        Offer(
            _LEGENDARY,
            f"{_short(one)}: legendary {pips(budget.legendary_left(one.sheet), one.sheet.block.legendary_actions)}",
            f"{reference(state, one)}: legendary ",
            ready=False,
        )
        for one in (state.lineup() if state.round else ())
        if abilities.legendary_due(state, one)
    ]


def offers(state: State) -> list[Offer]:
    return [*_due(state)[:1], *_legendary(state)[:1]]


def offers_to(state: State, who: Id) -> list[Offer]:
    return [offer for offer in _due(state) if offer.who == who]


def panels(state: State) -> list[Panel]:
    """Those that wait for their key, which goes to the first in line."""
    waiting = [*_due(state)[1:], *_legendary(state)[1:]]
    lines: list[Line] = [[("· ", "dim"), (offer.label, "dim")] for offer in waiting[:_MOST_SHOWN]]
    return [Panel("Now", lines, urgent=True)] if lines else []

"""What whoever is up may do now, for the autopilot. Whatever needs a map, such as dashing or hiding, is left out."""

from collections.abc import Iterator

from rules.core.encounter import OBJECT
from rules.core.turns import next_
from rules.core.verbs import Choices, Command, Deferred
from rules.londolon import abilities, actions, budget, conditions, hitpoints, maneuvers, movement, routines, using
from rules.londolon.piloting.deeds import Deed
from rules.londolon.piloting.repertoire import Repertoire, repertoire
from rules.londolon.sheet import Fighter, State
from rules.londolon.striking import is_charmed_by

PASS = Command(next_)


def foes_of(state: State, one: Fighter) -> list[Fighter]:
    """Those whom it may harm. The fallen are left alone."""
    side = one.side
    foes = [
        foe
        for foe in state.combatants.values()
        if foe.side != side and foe.sheet.status == "up" and foe.side != OBJECT and not foe.waiting
    ]
    return [foe for foe in foes if not is_charmed_by(one, foe.id)] if one.effects else foes


def allies_of(state: State, one: Fighter) -> list[Fighter]:
    """Itself too, and the fallen who still live."""
    alike = (ally for ally in state.combatants.values() if ally.side == one.side)
    return [ally for ally in alike if not ally.sheet.finished and not ally.waiting]


def open_deeds(state: State, one: Fighter, known: Repertoire) -> list[Deed]:
    """What one who is up, and able to act, can still pay for."""
    sheet, spent = one.sheet, one.sheet.spent
    deeds = [] if spent.action else list(known.actions)
    if spent.strikes and known.routines:
        deeds = [deed for deed in known.actions if deed.ability and routines.fits(sheet, (*spent.strikes, deed.name))]
    if known.extras:
        deeds += [deed for deed in known.extras if deed.cost == "free" or not spent.bonus]
    return [deed for deed in deeds if not deed.limited or deed.is_ready(state, one)]


def can_help(deed: Deed, one: Fighter, ally: Fighter) -> bool:
    sheet = ally.sheet
    if deed.spell and deed.spell.gives == "stability":
        return sheet.status == "dying"
    is_hurt = sheet.hp != conditions.hit_point_maximum(ally) or sheet.taken > 0
    return deed.aim.admits(one, ally) and (is_hurt if deed.healing else sheet.status == "up")


def duty(state: State, one: Fighter) -> Command | None:
    """What goes without choosing: a death save, regeneration, or getting up."""
    if hitpoints.owes_death_save(one):
        return Command(hitpoints.deathsave, {}, (one.id,))
    if trait := abilities.regeneration_due(one):
        return Command(using.use, {"name": trait.name, "targets": (one.id,)}, (one.id,))
    return Command(movement.stand, {}, (one.id,)) if movement.can_stand(state, one) else None


def escaping(one: Fighter) -> Command | None:
    hold = None if one.sheet.spent.action else maneuvers.hold_on(one)
    return Command(maneuvers.escape, {}, (one.id,)) if hold and maneuvers.has_known_difficulty(hold) else None


def dodging(state: State, one: Fighter) -> Command | None:
    return None if budget.objection(state, one, "action") else Command(actions.dodge, {}, (one.id,))


def _aimed(state: State, one: Fighter, deed: Deed) -> Iterator[Command]:
    """An area is listed once, on as many as it catches. The rules accept any others in their place."""
    if deed.kindly:
        targets = [ally.id for ally in allies_of(state, one) if can_help(deed, one, ally)]
    else:
        targets = [foe.id for foe in foes_of(state, one) if deed.aim.admits(one, foe)]
    if deed.aim.most == 1:
        yield from (deed.command(one.id, (target,)) for target in targets)
    elif targets:
        yield deed.command(one.id, tuple(targets[: deed.aim.most]))


def _commands(state: State, one: Fighter) -> list[Command]:
    if due := duty(state, one):
        return [due, PASS]
    if conditions.hindrance(one):
        return [PASS]
    deeds = (command for deed in open_deeds(state, one, repertoire(one.sheet)) for command in _aimed(state, one, deed))
    return [*deeds, *filter(None, (escaping(one), dodging(state, one))), PASS]


def choices(state: State) -> Choices | None:
    if state.active is None:
        return None
    one = state.combatants[state.active]
    if one.sheet.finished and all(other.sheet.finished for other in state.lineup()):
        return None
    return Choices(one.id, Deferred(_commands, state, one))

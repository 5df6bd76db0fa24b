"""What a candidate can be expected to do to one foe. These are only estimates."""

from typing import NamedTuple

from rules.core.features import query
from rules.core.features.clauses import Trigger
from rules.core.features.query import Occasion
from rules.core.features.triggers import ON_HIT, ON_USE
from rules.londolon.autopilot import tolls
from rules.londolon.autopilot.options import Candidate, repertoire
from rules.londolon.autopilot.tolls import USUAL_AC, Toll
from rules.londolon.magic import targets
from rules.londolon.mechanics import abilities, condition_rules
from rules.londolon.mechanics.aims import admits
from rules.londolon.mechanics.attack_roll import attack_throw
from rules.londolon.mechanics.words import ON_FAILED_SAVE, ON_MADE_SAVE, WORDS
from rules.londolon.statblock import ANYONE, Attack, Inflicted
from rules.londolon.state import Fighter, State

_MOST_REMEMBERED = 4096


class Prospect(NamedTuple):
    """The chances that it lands and that the save then fails, and the damage and rounds lost in each case."""

    lands: float = 0
    fails: float = 0
    harm_if_failed: float = 0
    harm_otherwise: float = 0
    lost_if_failed: float = 0
    lost_otherwise: float = 0


Prospects = dict[Candidate, Prospect]


def _chance_to_hit(state: State, one: Fighter, attack: Attack, foe: Fighter) -> float:
    needed = min(20, max(2, (condition_rules.armour_class(state, foe) or USUAL_AC) - attack.bonus))
    throw = attack_throw(state, one, "", attack, foe, guessed=(one.id,))
    return tolls.chance_of(needed, throw.dice)


def _prospect(state: State, one: Fighter, candidate: Candidate, foe: Fighter) -> Prospect:
    attack, save, spell = candidate.attack, candidate.save, candidate.spell
    if spell and targets.objection(state, one, spell, candidate.slot, foe):
        return Prospect()

    def toll(inflicts: tuple[Inflicted, ...], *moments: str) -> Toll:
        occasion = Occasion(state, one, foe, candidate.qualities, guessed=(one.id,))
        riders = (tolls.toll_on(foe, candidate.rules, moment, occasion) for moment in moments if candidate.rules)
        return tolls.together((tolls.inflicted_toll(state, foe, inflicts), *riders))

    lands = _chance_to_hit(state, one, attack, foe) if attack else 1.0
    sure = toll(attack.inflicts, ON_HIT) if attack else toll(candidate.inflicts, ON_USE)
    harm = tolls.through(state, foe, candidate.damage, candidate.qualities) * candidate.shots + sure.hp
    if not save:
        return Prospect(lands, 0, 0, harm, 0, sure.rounds)
    fails = tolls.chance_to_fail(state, foe, save.ability, save.dc, magical="magical" in candidate.qualities)
    at_stake, failed = tolls.through(state, foe, save.damage, candidate.qualities), toll(save.inflicts, ON_FAILED_SAVE)
    if_made = harm + at_stake * (save.regardless or save.half / 2) + toll((), ON_MADE_SAVE).hp
    return Prospect(lands, fails, harm + at_stake + failed.hp, if_made, max(sure.rounds, failed.rounds), sure.rounds)


def look_of(one: Fighter) -> object:
    """All of a creature that a prospect hangs on. None if it has rules that hang on the rest of the fight."""
    if one.zone:
        return None
    for key, rules in query.index_of(WORDS, one).items():
        for rule in rules:
            if rule.clause.tests and key != "damage" and not isinstance(rule.clause, Trigger):
                return None
    sheet, held = one.sheet, []
    for effect in one.effects:
        if effect.tie == query.IN_AURA:
            return None
        held.append((effect.name, effect.does, effect.amount))
    return repertoire(sheet), sheet.ac, sheet.trained_saves, sheet.features, *held


_remembered: dict[tuple[object, object], Prospects] = {}


def prospects_for(own_look: object, foe: Fighter) -> Prospects:
    """Those worked out before for two who looked the same. They are only ever what would be worked out now."""
    if own_look is None or (look := look_of(foe)) is None:
        return {}
    if (found := _remembered.get(key := (own_look, look))) is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        found = _remembered[key] = {}
    return found


def effect_on(
    state: State, one: Fighter, candidate: Candidate, foe: Fighter, hp: float, known: Prospects | None = None
) -> tuple[float, float]:
    """The damage to expect, with none wasted past `hp`, and the rounds that the foe can be expected to lose."""
    spell, ability = candidate.spell, candidate.ability
    if candidate.aim is not ANYONE and not admits(candidate.aim, one, foe):
        return 0, 0
    if spell and spell.gives == "sleep" and hp > candidate.mean / 2:
        return 0, 0
    if ability and foe.effects and abilities.is_inured(foe, one.id, abilities.underlying(one.sheet, ability)):
        return 0, 0
    # A clause or a spell's test may ask anything about the fight.
    if known is None or candidate.rules or (spell and spell.only):
        prospect = _prospect(state, one, candidate, foe)
    else:
        prospect = known.get(candidate) or known.setdefault(candidate, _prospect(state, one, candidate, foe))
    lands, fails, worst, least, lost_if_failed, lost_otherwise = prospect
    harm = fails * (worst if worst < hp else hp) + (1 - fails) * (least if least < hp else hp)
    lost = fails * lost_if_failed * (worst < hp) + (1 - fails) * lost_otherwise * (least < hp)
    return lands * harm, lands * lost

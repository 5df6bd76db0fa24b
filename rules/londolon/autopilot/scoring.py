"""What each candidate is worth against each target, and picking the best. These are only estimates."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter

from attrs import define

from rules.core.encounter import BRUTE, COWARDLY
from rules.core.features.query import Occasion
from rules.core.features.triggers import ON_USE
from rules.londolon.autopilot import aiming, positioning, tolls
from rules.londolon.autopilot.choices import can_help
from rules.londolon.autopilot.options import Candidate, Repertoire, Targets, follows_a_hit, repertoire
from rules.londolon.autopilot.prospects import Prospects, effect_on, look_of, prospects_for
from rules.londolon.autopilot.tolls import BADLY_HURT, USUAL_HP
from rules.londolon.magic import targets
from rules.londolon.mechanics import budget, condition_rules
from rules.londolon.mechanics.conditions import ON_CONCENTRATION
from rules.londolon.mechanics.words import ON_FAILED_SAVE
from rules.londolon.statblock import Routine, Strikes
from rules.londolon.state import Fighter, LondolonSheet, State

# Worth is counted in rounds of the target's own damage. Felling it saves all that the fight has left.
_SHORTEST_FIGHT, _LONGEST_FIGHT = 2, 8
# The rounds for which a spell that strikes again does, and the share of its time that one which can be broken lasts.
_RUNNING, _UNBROKEN = 1.8, 0.7
# What a level of slot takes off a spell's worth, so that the lowest one that does the job is spent.
_THRIFT = 0.04
# The share of its side's hit points that must be at stake for a hero to spend what only a rest brings back, and how
# much more for each level of slot.
_TRIFLE, _TRIFLE_A_LEVEL = 0.1, 0.02
# Healing that costs neither an action nor a slot is taken this early.
_HURT = 0.5
_UP_CLOSE = 0.6
# One who has been turned to stone is left until last.
_A_STATUE = 0.01
# The share of its own round that a boon must be worth, if only a rest brings it back.
_LEAST_BOON = 0.2


@define
class Outlook:
    """The fight as one creature sees it."""

    allies: list[Fighter]
    # Roughly the rounds that it has left.
    rounds: float
    # Adding a tenth to one's own side is worth as much as taking a tenth from the other.
    exchange_rate: float
    # The share of its side's hit points that winning can be expected to cost.
    danger: float

    def is_worth_spending(self, slot: int = 0) -> bool:
        return self.danger >= _TRIFLE + _TRIFLE_A_LEVEL * slot


def outlook_of(state: State, one: Fighter, foes: Sequence[Fighter]) -> Outlook:
    allies = [ally for ally in state.combatants.values() if ally.side == one.side and ally.fighting] or [one]
    their_hp = their_threat = our_hp = our_threat = our_damage = 0.0
    for foe in foes:
        their_hp += foe.sheet.hp or USUAL_HP
        their_threat += repertoire(foe.sheet).threat
    for ally in allies:
        known = repertoire(ally.sheet)
        our_hp += ally.sheet.hp or USUAL_HP
        our_threat += known.threat
        our_damage += known.damage
    rounds = their_hp / our_damage
    return Outlook(
        allies,
        min(_LONGEST_FIGHT, max(_SHORTEST_FIGHT, rounds)),
        (len(foes) if one.tactic == COWARDLY else their_threat) / our_threat,
        their_threat * max(1, rounds) / our_hp,
    )


def _felling(
    state: State, one: Fighter, candidate: Candidate, foe: Fighter, rounds_left: float, known: Prospects | None = None
) -> float:
    """The rounds of the foe's work that the deed can be expected to save."""
    hp = (foe.sheet.hp or USUAL_HP) + foe.sheet.temp_hp
    harm, lost = effect_on(state, one, candidate, foe, hp, known)
    rounds = rounds_left * harm / hp + lost
    if candidate.spell and not candidate.again:
        rounds *= (1 - _THRIFT * candidate.slot) * (_RUNNING if candidate.lasts else 1)
    return rounds


def _to_a_foe(
    state: State, one: Fighter, candidate: Candidate, foe: Fighter, rounds_left: float, known: Prospects
) -> float:
    """One that acts at random on its own turn still takes its legendary actions as the cunning do."""
    if one.tactic == BRUTE:
        # Damage is all that counts, and the biggest foe is the one worth hitting.
        if not effect_on(state, one, candidate, foe, float("inf"), known)[0]:
            return 0
        on_a_save = sum(part.dice.mean for part in candidate.save.damage) if candidate.save else 0
        return (candidate.mean * candidate.shots + on_a_save) * (1 + (foe.sheet.max_hp or USUAL_HP) / 1e6)
    rounds = _felling(state, one, candidate, foe, rounds_left, known)
    if foe.effects and foe.has("petrified"):
        rounds *= _A_STATUE
    if one.tactic == COWARDLY:
        # It wants the easiest kill, and from a distance.
        return rounds * (_UP_CLOSE if candidate.attack and not candidate.attack.ranged else 1)
    return rounds * repertoire(foe.sheet).threat


def best_for_a_plain_attack(bonus: int, mean: float, foes: Iterable[Fighter]) -> Fighter | None:
    """The cunning choice at a glance, for an attacker with no condition. None if some foe needs a closer look."""
    best, most = None, 0.0
    for foe in foes:
        sheet = foe.sheet
        known = repertoire(sheet)
        if sheet.hp is None or sheet.ac is None or not known.is_bare or foe.effects or foe.zone or sheet.features:
            return None
        hp, hitting = sheet.hp + sheet.temp_hp, 21 + bonus - sheet.ac
        faces = 1 if hitting < 1 else 19 if hitting > 19 else hitting
        worth = faces * (mean / hp if mean < hp else 1) * known.threat
        if worth > most:
            best, most = foe, worth
    return best


def _to_an_ally(state: State, one: Fighter, candidate: Candidate, ally: Fighter, rounds_left: float) -> float:
    """Healing and boons for one who is still up. The fallen are seen to before anything is weighed."""
    sheet, spell = ally.sheet, candidate.spell
    most = sheet.max_hp or USUAL_HP
    if candidate.healing:
        # Until it is badly hurt, an attack does more.
        enough = most * (BADLY_HURT if candidate.cost == "action" or candidate.slot else _HURT)
        if sheet.hp is None or sheet.hp > enough:
            return 0
        toll = tolls.Toll(-min(candidate.healing, most - sheet.hp))
    else:
        span = rounds_left - 0.5 * (candidate.cost == "action")
        span *= _UNBROKEN if spell and spell.concentration else 1
        toll = tolls.inflicted_toll(state, ally, candidate.inflicts, span, tolls.exposure_of(ally))
        # One who is willing fails the save.
        for moment in (ON_USE, ON_FAILED_SAVE) if candidate.rules else ():
            occasion = Occasion(state, one, ally, candidate.qualities, guessed=(one.id,))
            toll = tolls.together((toll, tolls.toll_on(ally, candidate.rules, moment, occasion)))
    worth = -(rounds_left * toll.hp / most + toll.rounds) * repertoire(sheet).threat - toll.damage
    if worth <= 0 or not can_help(state, candidate, one, ally):
        return 0
    if spell and targets.objection(state, one, spell, candidate.slot, ally):
        return 0
    return worth * (1 - _THRIFT * candidate.slot)


@define
class Plan:
    candidate: Candidate
    targets: Targets
    worth: float
    # It opens or carries on a routine, and `worth` is that of all that is left of it.
    in_routine: bool = False


_worth = attrgetter("worth")


def best(plans: Iterable[Plan]) -> Plan | None:
    return max(plans, key=_worth, default=None)


def _is_sustaining(state: State, one: Fighter) -> bool:
    """Whether it is concentrating on something that still does any good."""
    if (spell := condition_rules.concentration(one)) is None:
        return False
    known = repertoire(one.sheet)
    own = [candidate for candidate in (*known.actions, *known.extras) if candidate.name == spell]
    held = (effect for other in state.combatants.values() if other.fighting for effect in other.effects)
    is_felt = any(effect.source == one.id and effect.tie == ON_CONCENTRATION for effect in held)
    # A spell that the autopilot would not have cast is the GM's, and is left to run.
    return is_felt or not own or any(candidate.again for candidate in own)


def plans_for(
    state: State, one: Fighter, candidates: Iterable[Candidate], foes: Sequence[Fighter], outlook: Outlook | None = None
) -> list[Plan]:
    """Each deed on its best targets, leaving out any that would achieve nothing."""
    plans, outlook, own_look = list[Plan](), outlook or outlook_of(state, one, foes), look_of(one)
    rounds, is_sustaining = outlook.rounds, bool(one.effects) and _is_sustaining(state, one)
    known = {foe.id: prospects_for(own_look, foe) for foe in foes}
    hurt = [ally for ally in outlook.allies if (ally.sheet.hp or 0) <= _HURT * (ally.sheet.max_hp or 0)]
    for candidate in candidates:
        if is_sustaining and candidate.spell and candidate.spell.concentration and not candidate.again:
            continue
        if candidate.healing and not hurt:
            continue
        if not candidate.kindly:
            aimed_at = positioning.worth_aiming_at(state, one, candidate, foes) if one.zone else foes
            ranked = [(-_to_a_foe(state, one, candidate, foe, rounds, known[foe.id]), foe.id) for foe in aimed_at]
        elif one.tactic != BRUTE or (candidate.cost != "action" and not (candidate.healing or candidate.spell)):
            rate, allies = (
                outlook.exchange_rate,
                [one] if candidate.aim.need == "self" else hurt if candidate.healing else outlook.allies,
            )
            ranked = [(-rate * _to_an_ally(state, one, candidate, ally, rounds), ally.id) for ally in allies]
        else:
            continue
        if one.zone:
            harms = partial(_felling, state, one, candidate, rounds_left=rounds)
            ways = aiming.ways_to_aim(state, one, candidate, {who: max(0, -loss) for loss, who in ranked}, harms)
            plans += filter(None, [best(Plan(candidate, *way) for way in ways)])
        elif candidate.aim.most == 1 or len(ranked) == 1:
            if ranked and (first := min(ranked))[0] < 0:
                plans.append(Plan(candidate, (first[1],), -first[0]))
        elif caught := [each for each in sorted(ranked)[: candidate.aim.most] if each[0] < 0]:
            plans.append(Plan(candidate, tuple(who for _, who in caught), -sum(loss for loss, _ in caught)))
    least = _LEAST_BOON * outlook.exchange_rate * repertoire(one.sheet).threat
    return [plan for plan in plans if plan.worth >= least or not (plan.candidate.kindly and plan.candidate.precious)]


def _parts_left(sheet: LondolonSheet, routine: Routine, *, has_hit: bool) -> list[Strikes]:
    """One entry for each use still to come, in the order written."""
    made = sheet.spent.strikes
    required = budget.remainder(routine, made)
    if required is None:
        return []
    left = []
    for part in routine.parts:
        may_follow = has_hit or not (made and part is routine.parts[-1] and follows_a_hit(sheet))
        if not part.optional:
            left += [each for each in required if each is part]
        elif may_follow and budget.remainder(routine, (*made, part.names[0])) is not None:
            left.append(part)
    return left


def _routine_plans(state: State, one: Fighter, known: Repertoire, by_name: dict[str, Plan]) -> Iterator[Plan]:
    key = one.sheet.spent.strikes, bool(state.scene.blows)
    if key not in known.parts_left:
        known.parts_left[key] = [_parts_left(one.sheet, routine, has_hit=key[1]) for routine in known.routines]
    for parts in known.parts_left[key]:
        each_part = [best([by_name[name] for name in part.names if name in by_name]) for part in parts]
        if steps := [plan for plan in each_part if plan]:
            yield Plan(steps[0].candidate, steps[0].targets, sum(map(_worth, steps)), in_routine=True)


def best_action(state: State, one: Fighter, known: Repertoire, plans: Sequence[Plan]) -> Plan | None:
    """The next thing to do with the action, weighing a whole routine against anything that takes the action alone."""
    if not known.routines:
        return best(plans)
    by_name = {plan.candidate.name: plan for plan in plans if plan.candidate.ability}
    wholes = list(_routine_plans(state, one, known, by_name))
    if not one.sheet.spent.strikes:
        return best((*wholes, *plans))
    return best(wholes) or (best(plans) if one.sheet.spent.owed or budget.has_extra_action(one) else None)

"""What each candidate is worth against each target, and picking the best. These are only estimates."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from attrs import define

from rules.core.dice import Dice
from rules.core.encounter import BRUTE, COWARDLY, CUNNING, RANDOM
from rules.londolon.autopilot import aiming, positioning
from rules.londolon.autopilot.choices import allies_of, can_help
from rules.londolon.autopilot.options import BOONS, Candidate, Repertoire, Targets, follows_a_hit, repertoire
from rules.londolon.mechanics import abilities, budget, condition_rules, conditions, d20
from rules.londolon.mechanics.aims import admits
from rules.londolon.mechanics.attack import attack_throw
from rules.londolon.mechanics.condition_rules import has_any_rules
from rules.londolon.mechanics.conditions import ON_CONCENTRATION
from rules.londolon.mechanics.damage import after_defences, is_defenceless
from rules.londolon.statblock import ANYONE, Attack, Damage, Inflicted, Routine, Save, Strikes
from rules.londolon.state import DamagePart, Fighter, Payload, State

Worth = Callable[[State, Fighter, Candidate, Fighter, float], float]

# Worth is counted in rounds of the target's own damage. Felling it saves all that the fight has left.
_SHORTEST_FIGHT, _LONGEST_FIGHT = 2, 8
# The share of each round that a condition takes.
_HAMPERING = {
    "paralyzed": 1.4,
    "petrified": 1.0,
    "stunned": 1.2,
    # The first blow wakes a sleeper.
    "unconscious": 0.5,
    "incapacitated": 1.0,
    "restrained": 0.5,
    "blinded": 0.5,
    "charmed": 0.3,
    "frightened": 0.3,
    "poisoned": 0.3,
    "bane": 0.2,
    "faerie fire": 0.2,
    "mocked": 0.2,
    "slow": 0.1,
    "prone": 0.02,
    "guiding bolt": 0.1,
    "grappled": 0.02,
}
# The rounds that a condition lasts, if a save can end it and if not, and that a spell which strikes again does.
_UNTIL_SAVED, _LASTING, _RUNNING = 1.6, 2.2, 1.8
# What a level of slot takes off a spell's worth, so that the lowest one that does the job is spent.
_THRIFT = 0.04
_BADLY_HURT = 0.35
_UP_CLOSE = 0.6
# Stand-ins for a hero's unknown numbers. They pick a target, and never settle a roll.
_USUAL_HP, _USUAL_AC = 30, 14


def _chance(needed: float, dice: Dice) -> float:
    once = min(1.0, max(0.0, (21 - needed) / 20))
    keep = dice.pools[0].keep
    return once if not keep else 1 - (1 - once) ** 2 if keep > 0 else once**2


def _chance_to_hit(state: State, one: Fighter, attack: Attack, foe: Fighter) -> float:
    needed = min(20, max(2, (condition_rules.armour_class(state, foe) or _USUAL_AC) - attack.bonus))
    if one.zone or has_any_rules(one) or has_any_rules(foe):
        return _chance(needed, attack_throw(state, one, "", attack, foe, guessed=(one.id,)).dice)
    return (21 - needed) / 20


def _chance_to_fail(state: State, candidate: Candidate, save: Save, foe: Fighter) -> float:
    throw = d20.save_throw(state, foe, save.ability, "", kinds=("magical",) * (candidate.spell is not None))
    return 1.0 if throw.change.fails else 1 - _chance(save.dc - throw.bonus, throw.dice)


def _through(state: State, parts: Iterable[Damage], candidate: Candidate, foe: Fighter) -> float:
    """The mean damage that gets past the foe's defences, reckoned in halves so that no half is rounded away."""
    impact = Payload(tuple(DamagePart(int(2 * part.dice.mean), part.type) for part in parts), (), candidate.qualities)
    return sum(hurt.amount for hurt in after_defences(state, foe, impact)[0]) / 2


def hampering(name: str) -> float:
    return _HAMPERING.get(name, 0)


def _rounds_lost(state: State, inflicts: Iterable[Inflicted], foe: Fighter) -> float:
    if condition_rules.incapacity(foe):
        return 0
    fresh = (
        each
        for each in inflicts
        if not foe.has(each.condition) and not conditions.is_immune(state, foe, each.condition)
    )
    spans = ((each, 1 if each.until else _UNTIL_SAVED if each.repeat_save else _LASTING) for each in fresh)
    return max((hampering(each.condition) * span for each, span in spans), default=0)


def effect_on(state: State, one: Fighter, candidate: Candidate, foe: Fighter, hp: float) -> tuple[float, float]:
    """The damage to expect, with none wasted past `hp`, and the rounds that the foe can be expected to lose."""
    if candidate.aim is not ANYONE and not admits(candidate.aim, one, foe):
        return 0, 0
    if candidate.spell and candidate.spell.gives == "sleep":
        sleeps = (
            hp <= candidate.mean / 2
            and foe.sheet.block.type != "undead"
            and not conditions.is_immune(state, foe, "charmed")
        )
        return 0, _rounds_lost(state, [Inflicted("unconscious", repeat_save=True)], foe) * sleeps
    if (
        candidate.ability
        and foe.effects
        and abilities.is_inured(foe, one.id, abilities.underlying(one.sheet, candidate.ability))
    ):
        return 0, 0
    chance = _chance_to_hit(state, one, candidate.attack, foe) if candidate.attack else 1.0
    harm = _through(state, candidate.damage, candidate, foe) * candidate.shots if candidate.damage else 0
    lost = _rounds_lost(state, candidate.attack.inflicts, foe) if candidate.attack and candidate.attack.inflicts else 0
    if not (save := candidate.save):
        return chance * min(harm, hp), chance * lost * (harm < hp)
    fails, at_stake = (
        _chance_to_fail(state, candidate, save, foe),
        _through(state, save.damage, candidate, foe) if save.damage else 0,
    )
    expected = fails * min(harm + at_stake, hp) + (1 - fails) * min(
        harm + at_stake * (save.regardless or save.half / 2), hp
    )
    return chance * expected, chance * max(lost, fails * _rounds_lost(state, save.inflicts, foe)) * (
        harm + at_stake < hp
    )


def _felling(state: State, one: Fighter, candidate: Candidate, foe: Fighter, rounds_left: float) -> float:
    """The rounds of the foe's work that the deed can be expected to save."""
    sheet = foe.sheet
    hp = (sheet.hp or _USUAL_HP) + sheet.temp_hp
    if candidate.plain and candidate.attack and is_defenceless(foe):
        return (
            rounds_left
            * _chance_to_hit(state, one, candidate.attack, foe)
            * (candidate.mean / hp if candidate.mean < hp else 1)
        )
    harm, lost = effect_on(state, one, candidate, foe, hp)
    rounds = rounds_left * harm / hp + lost
    if candidate.spell and not candidate.again:
        rounds *= (1 - _THRIFT * candidate.slot) * (
            _RUNNING if candidate.spell.again and candidate.spell.again != "free" else 1
        )
        rounds *= _RUNNING if candidate.spell.again == "free" and candidate.spell.on_self else 1
    return rounds


def _to_the_cunning(state: State, one: Fighter, candidate: Candidate, foe: Fighter, rounds_left: float) -> float:
    return _felling(state, one, candidate, foe, rounds_left) * repertoire(foe.sheet).threat


def best_for_a_plain_attack(bonus: int, mean: float, foes: Iterable[Fighter]) -> Fighter | None:
    """The cunning choice at a glance, for an attacker with no condition. None if some foe needs a closer look."""
    best, most = None, 0.0
    for foe in foes:
        sheet = foe.sheet
        known = repertoire(sheet)
        if sheet.hp is None or sheet.ac is None or known.has_defences or has_any_rules(foe):
            return None
        hp, hitting = sheet.hp + sheet.temp_hp, 21 + bonus - sheet.ac
        faces = 1 if hitting < 1 else 19 if hitting > 19 else hitting
        worth = faces * (mean / hp if mean < hp else 1) * known.threat
        if worth > most:
            best, most = foe, worth
    return best


def _to_a_coward(state: State, one: Fighter, candidate: Candidate, foe: Fighter, rounds_left: float) -> float:
    """It wants the easiest kill, and from a distance."""
    return _felling(state, one, candidate, foe, rounds_left) * (
        _UP_CLOSE if candidate.attack and not candidate.attack.ranged else 1
    )


def _to_a_brute(state: State, one: Fighter, candidate: Candidate, foe: Fighter, rounds_left: float) -> float:
    """Damage is all that counts, and the biggest foe is the one worth hitting."""
    if not effect_on(state, one, candidate, foe, float("inf"))[0]:
        return 0
    harm = candidate.mean * candidate.shots + (
        sum(part.dice.mean for part in candidate.save.damage) if candidate.save else 0
    )
    return harm * (1 + (foe.sheet.max_hp or _USUAL_HP) / 1e6)


def fight_length(allies: Iterable[Fighter], foes: Iterable[Fighter]) -> float:
    """Roughly the rounds that these allies need to fell these foes."""
    hp = sum(foe.sheet.hp or _USUAL_HP for foe in foes)
    damage = sum(repertoire(ally.sheet).damage for ally in allies)
    return min(_LONGEST_FIGHT, max(_SHORTEST_FIGHT, hp / damage))


def exchange_rate(one: Fighter, allies: Iterable[Fighter], foes: Iterable[Fighter]) -> float:
    """Adding a tenth to one's own side is worth as much as taking a tenth from the other."""
    theirs = sum(1 if one.tactic == COWARDLY else repertoire(foe.sheet).threat for foe in foes)
    return theirs / sum(repertoire(ally.sheet).threat for ally in allies)


def to_an_ally(one: Fighter, candidate: Candidate, ally: Fighter, rounds_left: float) -> float:
    """Healing and boons for one who is still up. The fallen are seen to before anything is weighed."""
    sheet = ally.sheet
    if not admits(candidate.aim, one, ally) or one.tactic == BRUTE:
        return 0
    if not candidate.healing:
        rounds = 0 if ally.has(candidate.name.lower()) or ally.has("invisible") else BOONS.get(candidate.name, 0)
    elif sheet.hp is not None and sheet.max_hp and sheet.hp <= _BADLY_HURT * sheet.max_hp:
        rounds = rounds_left * min(candidate.healing, sheet.max_hp - sheet.hp) / sheet.max_hp
    else:
        return 0
    return rounds * repertoire(sheet).threat * (1 - _THRIFT * candidate.slot)


# One that acts at random on its own turn still takes its legendary actions sensibly.
WORTH: dict[str, Worth] = {
    CUNNING: _to_the_cunning,
    BRUTE: _to_a_brute,
    COWARDLY: _to_a_coward,
    RANDOM: _to_the_cunning,
}


@define
class Plan:
    candidate: Candidate
    targets: Targets
    worth: float
    # It opens or carries on a routine, and `worth` is that of all that is left of it.
    in_routine: bool = False


def _worth(plan: Plan) -> float:
    return plan.worth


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


def plans_for(state: State, one: Fighter, candidates: Iterable[Candidate], foes: Sequence[Fighter]) -> list[Plan]:
    """Each deed on its best targets, leaving out any that would achieve nothing."""
    plans, worth = list[Plan](), WORTH[one.tactic]
    allies = [ally for ally in allies_of(state, one) if ally.fighting] or [one]
    rounds = fight_length(allies, foes)
    for candidate in candidates:
        if candidate.spell and candidate.spell.concentration and not candidate.again and _is_sustaining(state, one):
            continue
        if candidate.kindly:
            rate, helped = (
                exchange_rate(one, allies, foes),
                (each for each in allies if can_help(state, candidate, one, each)),
            )
            ranked = [(-rate * to_an_ally(one, candidate, ally, rounds), ally.id) for ally in helped]
        else:
            aimed_at = positioning.worth_aiming_at(state, one, candidate, foes) if one.zone else foes
            ranked = [(-worth(state, one, candidate, foe, rounds), foe.id) for foe in aimed_at]
        if one.zone:
            harms = partial(_felling, state, one, candidate, rounds_left=rounds)
            ways = aiming.ways_to_aim(state, one, candidate, {who: -loss for loss, who in ranked}, harms)
            plans += filter(None, [best(Plan(candidate, *way) for way in ways)])
        elif candidate.aim.most == 1:
            if ranked and (first := min(ranked))[0]:
                plans.append(Plan(candidate, (first[1],), -first[0]))
        elif caught := [each for each in sorted(ranked)[: candidate.aim.most] if each[0]]:
            plans.append(Plan(candidate, tuple(who for _, who in caught), -sum(loss for loss, _ in caught)))
    return plans


def _parts_left(state: State, one: Fighter, routine: Routine) -> list[Strikes]:
    """One entry for each use still to come, in the order written."""
    made = one.sheet.spent.strikes
    required = budget.remainder(routine, made)
    if required is None:
        return []
    left = []
    for part in routine.parts:
        if not part.optional:
            left += [each for each in required if each is part]
        elif budget.remainder(routine, (*made, part.names[0])) is not None and _may_follow(state, one, routine, part):
            left.append(part)
    return left


def _may_follow(state: State, one: Fighter, routine: Routine, part: Strikes) -> bool:
    needs_a_hit = part is routine.parts[-1] and follows_a_hit(one.sheet)
    return not needs_a_hit or not one.sheet.spent.strikes or bool(state.scene.blows)


def _routine_plan(state: State, one: Fighter, routine: Routine, by_name: dict[str, Plan]) -> Plan | None:
    each_part = (best(by_name[name] for name in p.names if name in by_name) for p in _parts_left(state, one, routine))
    steps = [plan for plan in each_part if plan]
    return Plan(steps[0].candidate, steps[0].targets, sum(map(_worth, steps)), in_routine=True) if steps else None


def best_action(state: State, one: Fighter, known: Repertoire, plans: Sequence[Plan]) -> Plan | None:
    """The next thing to do with the action, weighing a whole routine against anything that takes the action alone."""
    if not known.routines:
        return best(plans)
    by_name = {plan.candidate.name: plan for plan in plans if plan.candidate.ability}
    wholes = [whole for routine in known.routines if (whole := _routine_plan(state, one, routine, by_name))]
    return best(wholes if one.sheet.spent.strikes else (*wholes, *plans))

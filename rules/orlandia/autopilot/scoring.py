"""What each choice against one foe is worth, in hit points. These estimates never decide a roll."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from math import prod

from rules.core.copying import changed
from rules.core.dice import Dice, parse_dice, sum_of
from rules.core.engagement import engaged_with
from rules.core.features import harm, query
from rules.core.verbs import Command
from rules.orlandia.autopilot.options import repertoire
from rules.orlandia.mechanics.armour import CHARGING, OVERBEARING, Stance, shifts
from rules.orlandia.mechanics.attack import skill, weapon_force, weapon_kinds, weapon_skill
from rules.orlandia.mechanics.checks import challenge
from rules.orlandia.mechanics.conditions import (
    PINNED,
    PRONE,
    exposure,
    grant_on,
    has_rules,
    inability,
)
from rules.orlandia.mechanics.weapons import dropped, strikes_left
from rules.orlandia.mechanics.words import CANNOT_ATTACK, WORDS
from rules.orlandia.options import BREAK_MARGIN, PRONE_BONUS, TURN_ABILITY
from rules.orlandia.state import Attack, Fighter, State
from rules.orlandia.verbs.attack import TWO_WEAPON_PENALTIES
from rules.orlandia.verbs.charge import CHARGE_DAMAGE, reach_weapon
from rules.orlandia.verbs.unarmed import (
    OVERBEAR_DICE,
    PIN_MARGIN,
    PUMMEL_DICE,
    WRESTLING_AC,
    grapple_terms,
    natural_weapon,
    size_bonus,
)

# Stand-ins for numbers that the GM has not given.
_USUAL_AC = 14
_USUAL_HP_A_LEVEL = 5
# Of damage to the immune. It is not nothing, so that worths can still be compared.
_LEAST_SHARE = 0.01
_USUAL_ATTACK = (Attack("", parse_dice("1d6")),)


def staying_power(one: Fighter) -> int:
    """The damage that would bring it down."""
    sheet = one.sheet
    hp = _USUAL_HP_A_LEVEL * sheet.rank - sheet.taken if sheet.hp is None else sheet.hp
    return max(1, hp + sheet.temp_hp - sheet.subdual)


def chance_to_roll(needed: int) -> float:
    """On an attack's d20, where a 20 always hits and a 1 always misses."""
    return 0.95 if needed < 2 else 0.05 if needed > 20 else (21 - needed) / 20


def chance_to_outmuscle(one: Fighter, other: Fighter, margin: int) -> float:
    return _chance_to_lead_by(margin - one.sheet.modifier("str") + other.sheet.modifier("str"))


@cache
def _chance_to_lead_by(lead: int) -> float:
    return sum(min(20, max(0, face - lead)) for face in range(1, 21)) / 400


@lru_cache(maxsize=8192)
def harm_from(dice: Dice, bonus: int, hp: int) -> tuple[float, float]:
    """The damage that is not wasted, and the chance that it fells. Each total is taken as equally likely."""
    mean, high = max(1, dice.mean + bonus), max(1, dice.maximum + bonus)
    if high < hp:
        return mean, 0
    totals, felling = max(1, 2 * (high - mean) + 1), high - hp + 1
    if felling >= totals:
        return hp, 1
    return max(1, mean - felling * (felling - 1) / 2 / totals), felling / totals


def share_through(state: State, by: Fighter, target: Fighter, damage_type: str, kinds: Sequence[str] = ()) -> float:
    """Of damage, after the target's defences."""
    occasion = query.Occasion(state, target, by, (*kinds, damage_type))
    return max(_LEAST_SHARE, prod(factor for _, _, factor in harm.defences(WORDS, occasion, damage_type)))


class Matchup:
    def __init__(self, state: State, attacker: Fighter, target: Fighter) -> None:
        self.state = state
        self.attacker = attacker
        self.target = target
        self.arms = repertoire(attacker)
        self.hp = staying_power(target)
        if target.effects:
            # To strike, the attacker must let go of its own pin.
            kept = (each for each in target.effects if each.name != PINNED or each.source != attacker.id)
            target = changed(target, effects=tuple(kept))
        self.exposure = sum_of(exposure(state, target))
        self._terms: dict[tuple[bool, bool, str], tuple[int, int, float]] = {}

    def _work_out(self, attack: Attack) -> tuple[int, int, float]:
        """The face that hits, what is added to damage, and the share of it that gets through."""
        state, attacker, target = self.state, self.attacker, self.target
        ac = _USUAL_AC if target.sheet.ac is None else target.sheet.ac
        needed, share = ac - self.exposure - sum_of(weapon_skill(attacker, attack)), 1.0
        force = sum_of(weapon_force(attacker, attack))
        if has_rules(attacker) or has_rules(target):
            kinds = weapon_kinds(attacker, attack, ranged=attack.ranged)
            needed += sum_of(shifts(state, target, kinds, attacker))
            needed -= query.change_to_attack(WORDS, state, attacker, target, kinds).worth
            force += query.change_to(WORDS, state, "damage", attacker, target, kinds).worth
            share = share_through(state, attacker, target, attack.damage_type, kinds)
        self._terms[attack.ranged, attack.silvered, attack.damage_type] = needed, force, share
        return needed, force, share

    def blow(self, attack: Attack, shift: int = 0, extra: int = 0) -> tuple[float, float, float]:
        """The chance that it hits, and then the damage that is not wasted and the chance that it fells."""
        terms = self._terms.get((attack.ranged, attack.silvered, attack.damage_type))
        needed, force, share = terms or self._work_out(attack)
        damage, fells = harm_from(attack.damage, force + extra, self.hp if share == 1 else round(self.hp / share))
        return chance_to_roll(needed - shift), damage * share, fells

    def each_round(self, shift: int = 0) -> float:
        """The damage to expect from the attacker's best attack action."""
        best = 0.0
        for strikes in self.arms.actions.values() or (_USUAL_ATTACK,):
            expected = 0.0
            for attack in strikes:
                chance, damage, _ = self.blow(attack, shift)
                expected += chance * damage
            best = max(best, expected)
        return best


# The most rounds that a pin is counted on to last, and that anyone would expect to spend getting one.
_LONGEST_PIN = 10
_LONGEST_WRESTLE = 9
# The rounds of a foe's blows that turning it spares, and the share of its threat that is left to fear.
_TURNING_SPARES = 3
_TURNED_THREAT = 0.1


def outnumbering(state: State, one: Fighter) -> float:
    """How many foes there are for each on this combatant's side, or 1 if that is fewer."""
    ours = [other.side == one.side for other in state.combatants.values() if other.fighting]
    return max(1, ours.count(False) / ours.count(True))


class Prospect:
    def __init__(self, state: State, one: Fighter, foe: Fighter, outnumbered: float) -> None:
        self.state, self.one, self.foe = state, one, foe
        self._outnumbered = outnumbered
        self.ours, self.theirs = Matchup(state, one, foe), Matchup(state, foe, one)
        self.arms = self.ours.arms
        self._their_usual = self.theirs.each_round()
        self.threat = self._their_usual * (_TURNED_THREAT if grant_on(foe, CANNOT_ATTACK) else 1)
        # What a point of damage to this foe is worth beside one to another. The tactic sets it.
        self.weight = 1.0

    def worth(self, command: Command) -> float:
        given = command.arguments
        match command.verb.name:
            case "attack":
                return self._flurry((each, 0) for each in self.strikes(command))
            case "called-shot":
                return self._strike(self.strikes(command)[0], -given["n"], 2 * given["n"])
            case "two-weapon":
                dex_for_str = self.one.sheet.modifier("dex") - self.one.sheet.modifier("str")
                hands = zip(self.arms.pair, TWO_WEAPON_PENALTIES, strict=True)
                return self._flurry((weapon, penalty + dex_for_str) for weapon, (_, penalty) in hands)
            case "charge":
                return self._charge(self.strikes(command)[0])
            case "coup-de-grace":
                return self._gain(*self._coup(self.one))
            case "turn-undead":
                return sum(self._turning(self.state[who]) for who in given["targets"])
            case "pummel":
                return self._strike(Attack("", PUMMEL_DICE[self.one.sheet.size]))
            case "overbear":
                return self._overbear()
            case "grapple":
                return self._wrestle(self._chance_against(WRESTLING_AC + sum_of(grapple_terms(self.foe, self.one))))
            case "pin":
                return self._wrestle()
            case "injure":
                return self._gain(*self._injury()) + (1 - self._slip) * self.threat
        raise ValueError(f"{command.verb.name} is not aimed at a foe")

    def strikes(self, command: Command) -> Sequence[Attack]:
        """The listed attacks that a command strikes with, if it names any."""
        name = command.arguments.get("with_")
        if command.verb.name != "attack":
            return [each for each in (self.arms.melee, self.arms.missile) if each and each.name == name]
        if name is not None:
            return self.arms.actions[name]
        left = strikes_left(self.one, self.state.scene.budget(self.one.id))
        return [self.one.sheet.attacks[place] for place in left if place != dropped(self.one)]

    def _gain(self, damage: float, fells: float) -> float:
        return damage * self.weight + fells * self.threat

    def _strike(self, attack: Attack, shift: int = 0, extra: int = 0) -> float:
        chance, damage, fells = self.ours.blow(attack, shift, extra)
        return chance * self._gain(damage, fells)

    def _flurry(self, strikes: Iterable[tuple[Attack, int]]) -> float:
        """Each strike, with its shift to hit, counts only if the foe has lived through the last."""
        worth, standing = 0.0, 1.0
        for attack, shift in strikes:
            chance, damage, fells = self.ours.blow(attack, shift)
            worth += standing * chance * self._gain(damage, fells)
            standing *= 1 - chance * fells
        return worth

    def _chance_against(self, ac: int) -> float:
        return chance_to_roll(ac - self.ours.exposure - sum_of(skill(self.one)))

    def _invited_by(self, stance: Stance) -> float:
        """The extra damage that a lowered AC draws from this foe, and from the others in their share."""
        return self._outnumbered * self.threat * (self.theirs.each_round(-stance.melee) / self._their_usual - 1)

    def _charge(self, weapon: Attack) -> float:
        chance, damage, fells = self.ours.blow(weapon, 0, CHARGE_DAMAGE[1])
        if (pike := reach_weapon(self.foe)) and self.state.scene.budget(self.foe.id).normal:
            chance *= 1 - self.theirs.blow(pike, -CHARGING.melee)[0]
        return chance * self._gain(damage, fells) - (1 - chance * fells) * self._invited_by(CHARGING)

    def _turning(self, undead: Fighter) -> float:
        ability, sheet = TURN_ABILITY.of(self.state), self.one.sheet
        needed = challenge(self.one, ability, undead.sheet.rank) - sheet.modifier(ability) - sheet.rank
        return min(1, max(0, 21 - needed) / 20) * _TURNING_SPARES * Matchup(self.state, undead, self.one).each_round()

    @cached_property
    def _helpers(self) -> list[Fighter]:
        """Allies who are in melee with this foe, and able to fight."""
        allies = (each for each in engaged_with(self.state, self.foe.id) if each.side == self.one.side)
        return [
            ally
            for ally in allies
            if ally.id != self.one.id and not inability(ally) and not grant_on(ally, CANNOT_ATTACK)
        ]

    def _overbear(self) -> float:
        """The foe is prone only until the round ends, so it helps only those who are still to act."""
        waiting = [Matchup(self.state, ally, self.foe) for ally in self._helpers if ally.id not in self.state.acted]
        if not waiting or self.foe.has(PRONE):
            return 0
        opening = max(0, PRONE_BONUS.number(self.state) - self.ours.exposure)
        usual, helped = (min(self.ours.hp, sum(each.each_round(shift) for each in waiting)) for shift in (0, opening))
        chance = self._chance_against(WRESTLING_AC + size_bonus(self.foe, self.one)[1])
        return chance * (OVERBEAR_DICE.mean + helped - usual) * self.weight - self._invited_by(OVERBEARING)

    def _coup(self, by: Fighter) -> tuple[float, float]:
        if (weapon := repertoire(by).melee) is None:
            return 0, 0
        damage = 2 * (weapon.damage.maximum + sum_of(weapon_force(by, weapon)))
        return min(max(1, damage), self.ours.hp), damage >= self.ours.hp

    def _injury(self) -> tuple[float, float]:
        natural = natural_weapon(self.one)
        dice = natural.damage if natural else PUMMEL_DICE[self.one.sheet.size]
        return harm_from(dice, self.one.sheet.modifier("str"), self.ours.hp)

    @cached_property
    def _slip(self) -> float:
        """The chance that the foe breaks a pin in one try."""
        return chance_to_outmuscle(self.foe, self.one, BREAK_MARGIN.number(self.state))

    def _wrestle(self, *earlier_steps: float) -> float:
        """What a pin would bring, spread over the rounds of getting and keeping it, if both last that long."""
        steps = (*earlier_steps, chance_to_outmuscle(self.one, self.foe, PIN_MARGIN))
        # A long shot is not worth working out.
        if sum(1 / max(chance, 1 / _LONGEST_WRESTLE) for chance in steps) >= _LONGEST_WRESTLE:
            return 0
        others = sum(Matchup(self.state, ally, self.foe).each_round() for ally in self._helpers)
        both_up, lasts = max(0, 1 - self.threat / staying_power(self.one) - others / self.ours.hp), 1.0
        for chance in steps:
            lasts *= chance * both_up / (1 - (1 - chance) * both_up)
        damage = self._injury()[0] + sum(self._coup(ally)[0] for ally in self._helpers)
        held = min(1 / max(self._slip, 1 / _LONGEST_PIN), max(1, self.ours.hp / damage))
        brings = min(self.ours.hp, held * damage) * self.weight + held * self.threat
        return lasts * brings / (held + sum(1 / chance for chance in steps))

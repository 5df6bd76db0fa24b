"""One attack: a roll against the target's armour class, then its damage."""

from collections.abc import Sequence
from typing import cast

from attrs import frozen

from rules.basic.mechanics.damage import deal
from rules.basic.options import ATTACK_DICE
from rules.basic.state import Attack, BasicPlay, Fighter, State
from rules.core.body import ask_whether_hit
from rules.core.dice import Bonus, Dice, Roll, parse_dice, spelled_out, sum_of
from rules.core.encounter import Id
from rules.core.events import SUCCESSES, Event, Tested
from rules.core.features import harm, query, rolls
from rules.core.features.harm import Blow
from rules.core.language.kinds import read_whole
from rules.core.text import quote
from rules.core.zones import apart


class AttackRules:
    """The methods of `Basic` that a variant overrides to change how attacks work."""

    def attack_dice(self, state: State, attacker: Fighter, target: Fighter) -> Dice:
        return parse_dice(ATTACK_DICE.of(state))

    def attack_outcome(self, roll: Roll, ac: int) -> str:
        """The outcome's word. Only "hit" and "critical" deal damage."""
        return "hit" if roll.total >= ac else "miss"

    def damage_dice(self, attack: Attack, outcome: str) -> Dice:
        return attack.damage


@frozen
class AttacksCounted(Event):
    tag = "attacks-counted"
    made: int

    def apply(self, state: State) -> State:
        return state.with_scene(attacks_made=self.made)


def attacks_left(state: State, one: Fighter) -> int:
    return max(0, one.sheet.attacks_a_turn - state.scene.attacks_made * (one.id == state.active))


def strike(play: BasicPlay, target: Id, attack: Attack | None, total: int | None, damage: int | None) -> None:
    """The actor attacks. `total` and `damage` are what a player called out, and with both no attack need be listed."""
    rules, attacker = cast(AttackRules, play.system), play.actor
    name, bonus = (attack.name, attack.bonus) if attack else ("attack", 0)
    if attacker.id == play.state.active:
        play.emit(AttacksCounted(play.state.scene.attacks_made + 1))

    words, victim = play.system.vocabulary, play[target]
    is_ranged = (attack is not None and attack.ranged) or apart(attacker, victim)
    kinds = "ranged" if is_ranged else "melee", "weapon"
    change = query.change_to_attack(words, play.state, attacker, victim, kinds)
    shifts = rolls.armour_shifts(
        play, query.change_to(words, play.state, "ac", victim, attacker, kinds), victim.sheet.ac
    )
    dice, bonuses = rules.attack_dice(play.state, attacker, victim), (("to hit", bonus),) if bonus else ()
    roll = rolls.roll(play, dice, attacker.id, name, bonuses, change, called=total, against=_armour(victim, shifts))
    ruled_a_hit = victim.sheet.ac is None and ask_whether_hit(play, attacker.id, target, roll.total, shifts)
    ac = _armour(play[target], shifts)
    outcome = ("hit" if ruled_a_hit else "miss") if ac is None else rules.attack_outcome(roll, ac)
    label = f"AC {play[target].sheet.ac}{spelled_out(shifts)} =" if shifts else "AC"
    play.emit(Tested(attacker.id, rolls.named(name, change, roll), roll, ac, outcome, label, target, attack=True))
    if outcome not in SUCCESSES:
        return

    typed: dict[str, int] = {}
    if attack and damage is None:
        change = query.change_to(words, play.state, "damage", play[attacker.id], victim, kinds)
        dice = rules.damage_dice(attack, outcome)
        dealt, typed = harm.roll_damage(play, dice, attacker.id, (), change, critical=outcome == "critical")
    else:
        dealt = Roll(_ask_for_damage(play, target, roll) if damage is None else damage)
    blow = Blow(target, max(0, dealt.total), attack.damage_type if attack else "", attacker.id, kinds, typed)
    harm.landed(play, attacker.id, target, kinds, deal(play, blow, dealt, blow.type))


def _armour(one: Fighter, shifts: Sequence[Bonus]) -> int | None:
    return None if one.sheet.ac is None else one.sheet.ac + sum_of(shifts)


def _ask_for_damage(play: BasicPlay, target: Id, roll: Roll) -> int:
    name = play.actor.name
    example = f"attack {quote(play[target].name)} {roll.total} DAMAGE"
    missing = f"That hits, and {name} has no attack listed, so give the damage: {example}"
    return read_whole(play.ask(f"{name}: damage", f"{name} hits. Damage?", "the total", otherwise=missing), least=0)

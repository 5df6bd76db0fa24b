"""One attack: a roll against the target's armour class, then its damage."""

from typing import cast

from attrs import frozen

from rules.basic.mechanics.damage import hurt
from rules.basic.options import ATTACK_DICE
from rules.basic.state import Attack, BasicPlay, Fighter, State
from rules.core.body import ask_whether_hit
from rules.core.dice import Dice, Roll, parse_dice
from rules.core.encounter import Id
from rules.core.events import SUCCESSES, Event, Tested
from rules.core.language.kinds import read_whole
from rules.core.text import quote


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

    dice, bonuses = rules.attack_dice(play.state, attacker, play[target]), (("to hit", bonus),) if bonus else ()
    roll = play.roll(dice, attacker.id, name, bonuses, called=total, against=play[target].sheet.ac)
    ruled_a_hit = play[target].sheet.ac is None and ask_whether_hit(play, attacker.id, target, roll.total, ())
    ac = play[target].sheet.ac
    outcome = ("hit" if ruled_a_hit else "miss") if ac is None else rules.attack_outcome(roll, ac)
    play.emit(Tested(attacker.id, name, roll, ac, outcome, "AC", target, attack=True))
    if outcome not in SUCCESSES:
        return

    if attack:
        dealt = play.roll(rules.damage_dice(attack, outcome), attacker.id, "damage", called=damage)
    else:
        dealt = Roll(_ask_for_damage(play, target, roll) if damage is None else damage)
    hurt(play, target, dealt, by=attacker.id)


def _ask_for_damage(play: BasicPlay, target: Id, roll: Roll) -> int:
    name = play.actor.name
    example = f"attack {quote(play[target].name)} {roll.total} DAMAGE"
    missing = f"That hits, and {name} has no attack listed, so give the damage: {example}"
    return read_whole(play.ask(f"{name}: damage", f"{name} hits. Damage?", "the total", otherwise=missing), least=0)

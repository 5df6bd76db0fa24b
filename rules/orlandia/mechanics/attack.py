"""One roll to hit and its damage, which every kind of attack is built from, and opposed rolls."""

from collections.abc import Sequence

from attrs import frozen

from rules.core.body import ask_whether_hit
from rules.core.copying import changed
from rules.core.dice import D10, D20, Bonus, Dice, Roll, spelled_out, sum_of
from rules.core.encounter import Id
from rules.core.engagement import engage
from rules.core.events import Remarked, Tested
from rules.core.features import harm, query, rolls
from rules.core.features.query import UNCHANGED
from rules.core.language.kinds import read_whole
from rules.core.text import quote
from rules.core.zones import apart, whereabouts
from rules.orlandia.mechanics.conditions import exposure, grant_on, has_rules
from rules.orlandia.mechanics.damage import hurt
from rules.orlandia.mechanics.words import CANNOT_ATTACK, WORDS
from rules.orlandia.options import FLANK_REAR, MANEUVER_AC
from rules.orlandia.state import DEAD, Attack, Fighter, OrlandiaPlay, State, parse_damage

FLANK_BONUS = 1
REAR_BONUS = 2
TOUCH_AC = 10
UNARMED = ("melee",)


@frozen(slots=False)
class Aim:
    """What the GM said of one attack. `total` and `damage` were called out, and stand in for dice and modifiers."""

    flank: bool = False
    rear: bool = False
    mod: int = 0
    total: int | None = None
    damage: Dice | None = None
    damage_type: str = ""

    def bonuses(self, state: State) -> tuple[Bonus, ...]:
        flank = self.flank and (not self.rear or FLANK_REAR.of(state) == "stack")
        return ("flank", FLANK_BONUS * flank), ("rear", REAR_BONUS * self.rear), ("GM", self.mod)


PLAIN = Aim()


def require_target(play: OrlandiaPlay, actor: Fighter, target: Id) -> Fighter:
    """Refuse an attack that cannot be made on this target."""
    victim = play[target]
    if target == actor.id:
        play.forbid(f"{actor.name} cannot be their own target")
    if victim.sheet.status == DEAD:
        play.forbid(f"{victim.name} is dead already")
    if victim.waiting:
        play.forbid(f"{victim.name} has not entered the fight")
    if why := grant_on(actor, CANNOT_ATTACK):
        play.forbid(f"{actor.name} is {why}, and flees instead of attacking")
    return victim


def require_reach(play: OrlandiaPlay, attacker: Fighter, victim: Fighter) -> None:
    if victim.zone and apart(now := play[attacker.id], victim):
        play.forbid(f"Melee needs the same zone: {whereabouts(now, victim)}")


def skill(one: Fighter, ability: str = "str", *, bth: bool = True, weapon: bool = False) -> tuple[Bonus, ...]:
    """What a combatant brings to a roll to hit."""
    sheet = one.sheet
    return (
        ("BtH", sheet.base_to_hit(hero=one.hero) if bth else 0),
        (ability.capitalize(), sheet.modifier(ability)),
        ("magic", sheet.magic if weapon else 0),
    )


def weapon_skill(one: Fighter, attack: Attack | None) -> tuple[Bonus, ...]:
    return skill(one, "dex" if attack and attack.ranged else "str", weapon=True)


def weapon_force(one: Fighter, attack: Attack) -> tuple[Bonus, ...]:
    """What a combatant adds to a weapon's damage."""
    return ("Str", 0 if attack.ranged else one.sheet.modifier("str")), ("magic", one.sheet.magic)


def weapon_kinds(one: Fighter, attack: Attack | None, *, ranged: bool) -> tuple[str, ...]:
    """The words of the effects language that fit an attack with it."""
    kinds = ("ranged", "weapon") if ranged else ("melee", "weapon")
    return kinds + ("magical",) * (one.sheet.magic > 0) + ("silvered",) * bool(attack and attack.silvered)


def that_count(*bonuses: Bonus) -> tuple[Bonus, ...]:
    return tuple([bonus for bonus in bonuses if bonus[1]])


def roll_to_hit(
    play: OrlandiaPlay,
    attacker: Fighter,
    target: Id,
    purpose: str,
    bonuses: tuple[Bonus, ...],
    aim: Aim,
    *,
    kinds: tuple[str, ...] = UNARMED,
    formula: tuple[int, Sequence[Bonus]] | None = None,
) -> bool:
    """Roll against the target's AC as it stands, or against a maneuver's `formula`: a base and what adds to it."""
    victim, ranged, change = play[target], "ranged" in kinds, UNCHANGED
    if not ranged:
        require_reach(play, attacker, victim)
    base, terms = formula or (victim.sheet.ac, ())
    if has_rules(attacker := play[attacker.id]) or has_rules(victim):
        change = query.change_to_attack(WORDS, play.state, attacker, victim, kinds)
        if formula is None or MANEUVER_AC.of(play.state) == "adjusted":
            armour = query.change_to(WORDS, play.state, "ac", victim, attacker, kinds)
            terms = (*terms, *rolls.armour_shifts(play, armour, base))
    shift = sum_of(terms)
    against = None if base is None else base + shift
    situation = () if aim is PLAIN else aim.bonuses(play.state)
    bonuses = that_count(*bonuses, *situation, *exposure(play.state, victim))
    roll = rolls.roll(play, D20, attacker.id, purpose, bonuses, change, called=aim.total, against=against)
    purpose = rolls.named(purpose, change, roll)
    if attacker.hero and roll.faces and not attacker.sheet.bth_is_known:
        assumed = attacker.sheet.base_to_hit(hero=True)
        play.emit(Remarked(f"{attacker.name}'s BtH is taken as {assumed:+}: set class= and level=, or bth="))

    ruling = ask_whether_hit(play, attacker.id, target, roll.total, that_count(*terms)) if base is None else None
    if base is None and (base := play[target].sheet.ac) is not None:
        against = base + shift
    hit = _hits(roll, against, bool(ruling))
    label = f"AC {base}{spelled_out(terms)} =" if shift else "AC"
    play.emit(Tested(attacker.id, purpose, roll, against, "hit" if hit else "miss", label, target, attack=True))
    if not ranged:
        engage(play, attacker, victim)
    return hit


def _hits(roll: Roll, against: int | None, ruling: bool) -> bool:
    if (natural := roll.natural) in (1, 20):
        return natural == 20
    return ruling if against is None else roll.total >= against


def wound(
    play: OrlandiaPlay,
    attacker: Id,
    target: Id,
    dice: Dice,
    bonuses: tuple[Bonus, ...],
    kind: str,
    aim: Aim = PLAIN,
    kinds: tuple[str, ...] = UNARMED,
) -> None:
    """Deal a hit's damage, which is at least 1 unless it was called out, and set off what follows a hit."""
    typed: dict[str, int] = {}
    if aim.damage is None:
        one = play[attacker]
        change = query.change_to(WORDS, play.state, "damage", one, play[target], kinds) if has_rules(one) else UNCHANGED
        roll, typed = harm.roll_damage(play, dice, attacker, that_count(*bonuses), change)
    else:
        roll = play.roll(aim.damage, attacker, "damage")
    amount = max(int(aim.damage is None), roll.total)
    harm.landed(
        play, attacker, target, kinds, hurt(play, target, amount, aim.damage_type or kind, roll, attacker, kinds, typed)
    )


def ask_damage(play: OrlandiaPlay, attacker: Fighter) -> Dice:
    question = f"{attacker.name} has no such attack listed. How much damage?"
    return parse_damage(
        play.ask(
            f"{attacker.name}: damage", question, "a number or dice", otherwise=_unlisted(attacker), about=attacker.id
        )
    )


def _unlisted(one: Fighter) -> str:
    return f'{one.name} has no such attack listed: give total= and damage=, or set {quote(one.name)} attack="Sword 1d8"'


def _with_missing_numbers(play: OrlandiaPlay, attacker: Fighter, aim: Aim) -> Aim:
    """With no listed attack, a player calls out the total, and the GM names a monster's damage."""
    if aim.total is not None or aim.damage is not None or play.dice.has_typed():
        return aim
    if not attacker.hero:
        return changed(aim, damage=ask_damage(play, attacker))
    topic, question = f"{attacker.name}: total", f"{attacker.name}, attack?"
    return changed(
        aim,
        total=read_whole(
            play.ask(topic, question, "the total to hit", otherwise=_unlisted(attacker), about=attacker.id)
        ),
    )


def strike(
    play: OrlandiaPlay,
    attacker: Fighter,
    target: Id,
    attack: Attack | None,
    aim: Aim = PLAIN,
    *,
    to_hit: tuple[Bonus, ...] | None = None,
    extra_damage: tuple[Bonus, ...] = (),
) -> bool:
    """Attack once with a weapon, and say whether it hit. `to_hit` replaces the usual bonuses."""
    if attack is None:
        aim = _with_missing_numbers(play, attacker, aim)
    bonuses = weapon_skill(attacker, attack) if to_hit is None else to_hit
    purpose, ranged = (attack.name, attack.ranged) if attack else ("attack", apart(play[attacker.id], play[target]))
    kinds = weapon_kinds(attacker, attack, ranged=ranged)
    if not roll_to_hit(play, attacker, target, purpose, bonuses, aim, kinds=kinds):
        return False
    if attack:
        force = (*weapon_force(attacker, attack), *extra_damage)
        wound(play, attacker.id, target, attack.damage, force, attack.damage_type, aim, kinds)
    else:
        dice = aim.damage or ask_damage(play, attacker)
        wound(play, attacker.id, target, dice, (), "", changed(aim, damage=dice), kinds)
    return True


def touch(play: OrlandiaPlay, actor: Fighter, target: Id, aim: Aim) -> bool:
    """Deliver a spell, with any damage that was given, and say whether it hit."""
    victim, kinds = require_target(play, actor, target), ("melee", "spell", "magical")
    formula = TOUCH_AC, (("Dex", victim.sheet.modifier("dex")), ("ward", victim.sheet.ward))
    if not roll_to_hit(play, actor, target, "touch", skill(actor), aim, kinds=kinds, formula=formula):
        return False
    if aim.damage:
        wound(play, actor.id, target, aim.damage, (), "", aim, kinds)
    else:
        harm.landed(play, actor.id, target, kinds)
    return True


def _strain(play: OrlandiaPlay, one: Fighter, purpose: str, called: int | None) -> Roll:
    change = query.change_to(WORDS, play.state, "checks", one, kinds=("str",))
    return rolls.roll(play, D20, one.id, purpose, that_count(("Str", one.sheet.modifier("str"))), change, called=called)


def outmuscle(
    play: OrlandiaPlay, actor: Fighter, other: Fighter, purpose: str, margin: int, called: int | None
) -> bool:
    """Each rolls d20 + Str, and the actor must be ahead by `margin`."""
    purpose = f"{purpose} (must win by {margin})" if margin > 1 else purpose
    ours, theirs = _strain(play, actor, purpose, called), _strain(play, other, "Str to resist", None)
    won = ours.total - theirs.total >= margin
    outcome = "success" if won else "failure"
    play.emit(Tested(actor.id, purpose, ours, theirs.total, outcome, target=other.id, opposing=theirs))
    return won


def roll_off(play: OrlandiaPlay, delayer: Id, enemy: Id) -> bool:
    """A d10 each, to see whether a delayer gets in first. A tie is rolled again, and nobody is asked for that."""
    ours, theirs = play.roll(D10, delayer, "interrupt"), play.roll(D10, enemy, "roll-off")
    while ours.total == theirs.total:
        play.emit(Tested(delayer, "interrupt", ours, theirs.total, "tie", target=enemy))
        ours, theirs = play.roll(D10), play.roll(D10)
    won = ours.total > theirs.total
    play.emit(Tested(delayer, "interrupt", ours, theirs.total, "success" if won else "failure", target=enemy))
    return won

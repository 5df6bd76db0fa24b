"""What a deed is worth against one target, as each tactic sees it. These are estimates: only the rules decide."""

from collections.abc import Callable, Iterable

from rules.core.dice import Dice
from rules.core.encounter import BRUTE, COWARDLY, CUNNING, RANDOM
from rules.londolon import abilities, afflictions, conditions, d20, striking
from rules.londolon.blows import Hurt, Impact
from rules.londolon.defences import after_defences, is_defenceless
from rules.londolon.piloting.aiming import ANYONE
from rules.londolon.piloting.deeds import Deed
from rules.londolon.piloting.repertoire import BOONS, repertoire
from rules.londolon.sheet import Fighter
from rules.londolon.statblock import Attack, Damage, Inflicted, Save

Worth = Callable[[Fighter, Deed, Fighter, float], float]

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


def _chance_to_hit(one: Fighter, attack: Attack, foe: Fighter) -> float:
    needed = min(20, max(2, (conditions.armour_class(foe) or _USUAL_AC) - attack.bonus))
    if one.effects or foe.effects:
        return _chance(needed, striking.attack_throw(one, "", attack, foe).dice)
    return (21 - needed) / 20


def _chance_to_fail(deed: Deed, save: Save, foe: Fighter) -> float:
    if save.ability in ("str", "dex") and any(rule.fails_body_saves for _, rule in conditions.rules_on(foe)):
        return 1.0
    throw = d20.save_throw(foe, save.ability, "", d20.PLAIN, magical=deed.spell is not None)
    return 1 - _chance(save.dc - throw.bonus, throw.dice)


def _through(parts: Iterable[Damage], deed: Deed, foe: Fighter) -> float:
    """The mean damage that gets past the foe's defences, reckoned in halves so that no half is rounded away."""
    impact = Impact(tuple(Hurt(int(2 * part.dice.mean), part.type) for part in parts), (), deed.qualities)
    return sum(hurt.amount for hurt in after_defences(foe, impact)[0]) / 2


def hampering(name: str) -> float:
    return _HAMPERING.get(name, 0)


def _rounds_lost(inflicts: Iterable[Inflicted], foe: Fighter) -> float:
    if conditions.incapacity(foe):
        return 0
    fresh = (
        each for each in inflicts if not foe.has(each.condition) and not afflictions.is_immune(foe, each.condition)
    )
    spans = ((each, 1 if each.until else _UNTIL_SAVED if each.repeat_save else _LASTING) for each in fresh)
    return max((hampering(each.condition) * span for each, span in spans), default=0)


def _effect(one: Fighter, deed: Deed, foe: Fighter, hp: float) -> tuple[float, float]:
    """The damage to expect, with none wasted past `hp`, and the rounds that the foe can be expected to lose."""
    if deed.aim is not ANYONE and not deed.aim.admits(one, foe):
        return 0, 0
    if deed.spell and deed.spell.gives == "sleep":
        sleeps = hp <= deed.mean / 2 and foe.sheet.block.type != "undead" and not afflictions.is_immune(foe, "charmed")
        return 0, _rounds_lost([Inflicted("unconscious", repeat_save=True)], foe) * sleeps
    if deed.ability and foe.effects and abilities.is_inured(foe, one.id, abilities.underlying(one.sheet, deed.ability)):
        return 0, 0
    chance = _chance_to_hit(one, deed.attack, foe) if deed.attack else 1.0
    harm = _through(deed.damage, deed, foe) * deed.shots if deed.damage else 0
    lost = _rounds_lost(deed.attack.inflicts, foe) if deed.attack and deed.attack.inflicts else 0
    if not (save := deed.save):
        return chance * min(harm, hp), chance * lost * (harm < hp)
    fails, at_stake = _chance_to_fail(deed, save, foe), _through(save.damage, deed, foe) if save.damage else 0
    expected = fails * min(harm + at_stake, hp) + (1 - fails) * min(
        harm + at_stake * (save.regardless or save.half / 2), hp
    )
    return chance * expected, chance * max(lost, fails * _rounds_lost(save.inflicts, foe)) * (harm + at_stake < hp)


def _felling(one: Fighter, deed: Deed, foe: Fighter, rounds_left: float) -> float:
    """The rounds of the foe's work that the deed can be expected to save."""
    sheet = foe.sheet
    hp = (sheet.hp or _USUAL_HP) + sheet.temp_hp
    if deed.plain and deed.attack and is_defenceless(foe):
        return rounds_left * _chance_to_hit(one, deed.attack, foe) * (deed.mean / hp if deed.mean < hp else 1)
    harm, lost = _effect(one, deed, foe, hp)
    rounds = rounds_left * harm / hp + lost
    if deed.spell and not deed.again:
        rounds *= (1 - _THRIFT * deed.slot) * (_RUNNING if deed.spell.again and deed.spell.again != "free" else 1)
        rounds *= _RUNNING if deed.spell.again == "free" and deed.spell.on_self else 1
    return rounds


def _to_the_cunning(one: Fighter, deed: Deed, foe: Fighter, rounds_left: float) -> float:
    return _felling(one, deed, foe, rounds_left) * repertoire(foe.sheet).threat


def best_for_a_plain_attack(bonus: int, mean: float, foes: Iterable[Fighter]) -> Fighter | None:
    """The cunning choice at a glance, for an attacker with no condition. None if some foe needs a closer look."""
    best, most = None, 0.0
    for foe in foes:
        sheet = foe.sheet
        known = repertoire(sheet)
        if sheet.hp is None or sheet.ac is None or foe.effects or known.has_defences:
            return None
        hp, hitting = sheet.hp + sheet.temp_hp, 21 + bonus - sheet.ac
        faces = 1 if hitting < 1 else 19 if hitting > 19 else hitting
        worth = faces * (mean / hp if mean < hp else 1) * known.threat
        if worth > most:
            best, most = foe, worth
    return best


def _to_a_coward(one: Fighter, deed: Deed, foe: Fighter, rounds_left: float) -> float:
    """It wants the easiest kill, and from a distance."""
    return _felling(one, deed, foe, rounds_left) * (_UP_CLOSE if deed.attack and not deed.attack.ranged else 1)


def _to_a_brute(one: Fighter, deed: Deed, foe: Fighter, rounds_left: float) -> float:
    """Damage is all that counts, and the biggest foe is the one worth hitting."""
    if not _effect(one, deed, foe, float("inf"))[0]:
        return 0
    harm = deed.mean * deed.shots + (sum(part.dice.mean for part in deed.save.damage) if deed.save else 0)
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


def to_an_ally(one: Fighter, deed: Deed, ally: Fighter, rounds_left: float) -> float:
    """Healing and boons for one who is still up. The fallen are seen to before anything is weighed."""
    sheet = ally.sheet
    if not deed.aim.admits(one, ally) or one.tactic == BRUTE:
        return 0
    if not deed.healing:
        rounds = 0 if ally.has(deed.name.lower()) or ally.has("invisible") else BOONS.get(deed.name, 0)
    elif sheet.hp is not None and sheet.max_hp and sheet.hp <= _BADLY_HURT * sheet.max_hp:
        rounds = rounds_left * min(deed.healing, sheet.max_hp - sheet.hp) / sheet.max_hp
    else:
        return 0
    return rounds * repertoire(sheet).threat * (1 - _THRIFT * deed.slot)


# One that acts at random on its own turn still takes its legendary actions sensibly.
WORTH: dict[str, Worth] = {
    CUNNING: _to_the_cunning,
    BRUTE: _to_a_brute,
    COWARDLY: _to_a_coward,
    RANDOM: _to_the_cunning,
}

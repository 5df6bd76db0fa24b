"""All of a creature's deeds, worked out once for each stat block."""

import re
from collections.abc import Iterable, Iterator

from attrs import frozen

from rules.core.dice import parse_dice
from rules.londolon import abilities, limits, routines, striking
from rules.londolon.magic import slots, spellbook
from rules.londolon.magic.spell import Spell, casting_of, spell_dc
from rules.londolon.piloting.aiming import ANYONE, Aim, read_aim
from rules.londolon.piloting.deeds import Deed
from rules.londolon.sheet import LondolonSheet
from rules.londolon.statblock import Ability, Damage, Routine, Strikes
from rules.londolon.traits import UNDEAD_FORTITUDE

# Spells for allies whose effect the rules apply: each one's worth, in rounds of the ally's own work.
BOONS = {"Bless": 0.4, "Blur": 0.6, "Greater Invisibility": 1.0, "Shield of Faith": 0.3}

_USUAL_CHANCE = 0.6
# For a hero whose attacks are on the player's sheet, and the least for anyone.
_UNKNOWN_THREAT, _LEAST_THREAT = 6.0, 0.5
_MOST_REMEMBERED = 2048
_NEEDS_A_PLACE = re.compile(r"^While underwater|^If the \w+ jumps")
_BESIDE_AN_ALLY = re.compile(r"an extra \d+ \((\d{1,2}d[1-9]\d?)\) damage.{0,200} within 5 (?:ft\.|feet) of an ally")


@frozen(kw_only=True, eq=False)
class Repertoire:
    actions: tuple[Deed, ...]
    # Bonus actions, and spells that run on at no cost.
    extras: tuple[Deed, ...]
    # Legendary and lair actions.
    interludes: tuple[Deed, ...]
    # A Multiattack's routines, and one for extra attacks.
    routines: tuple[Routine, ...]
    # Its one best attack, if plain attacks are all that it has and it makes one a turn, as with most of any rabble.
    staple: Deed | None
    # Roughly the damage that it deals in a round: in all, and to any one foe.
    threat: float
    damage: float
    has_defences: bool
    # It has a legendary action, a reaction or the like, or an attack that hangs on how the last one went.
    is_alert: bool
    heals: bool
    regenerates: bool
    # What it gains from an ally beside its target: advantage, and damage added once a turn.
    hunts_in_packs: bool
    opportunism: tuple[Damage, ...]


def _mean(parts: tuple[Damage, ...]) -> float:
    return sum(part.dice.mean for part in parts)


def deed_of(sheet: LondolonSheet, ability: Ability) -> Deed | None:
    """None for an ability whose effect is only prose."""
    inner = abilities.underlying(sheet, ability)
    save = inner.save if inner.save and (inner.save.damage or inner.save.inflicts) else None
    if not (inner.attack or save or inner.healing) or _NEEDS_A_PLACE.search(inner.text):
        return None
    attack, limit = inner.attack, limits.holder(sheet, inner).limit
    aim = read_aim(f"{ability.text} {inner.text}" if ability.uses else inner.text, single=bool(attack or inner.healing))
    kindly = not (attack or save)
    return Deed(
        name=ability.name,
        cost=abilities.cost_of(ability),
        aim=Aim(need="self") if kindly and not abilities.heals_others(inner) else aim,
        ability=ability,
        attack=attack,
        save=save,
        damage=attack.damage if attack else (),
        mean=_mean(attack.damage) if attack else 0,
        qualities=striking.qualities_of(sheet, inner.name, attack) if attack else (),
        healing=inner.healing.mean if kindly and inner.healing else 0,
        kindly=kindly,
        limited=bool(limit or ability.limit or (attack and not attack.melee)),
        recharges=bool(limit and limit.per == "roll"),
        plain=bool(attack and not (save or attack.inflicts)) and aim is ANYONE,
    )


def _has_rules(sheet: LondolonSheet, spell: Spell) -> bool:
    """Whether casting it in a fight does something that the rules apply, with numbers that are known."""
    if spell.level is None or spell.seconds or spell.cost == "reaction":
        return False
    if spell.attack or spell.save:
        return spell_dc(sheet) is not None and bool(spell.amounts or spell.inflicts)
    return spell.name in BOONS or bool(spell.rays) or spell.gives in ("healing", "stability", "sleep")


def _castings(sheet: LondolonSheet, spell: Spell) -> Iterator[Deed]:
    """One for each level of slot that could cast it, and as many again if it can be used while it lasts."""
    levels = [spell.level or 0]
    if spell.level and not slots.is_innate(sheet, spell) and casting_of(sheet).slots:
        levels = [level for level, most in enumerate(casting_of(sheet).slots, 1) if most and level >= spell.level]
    kindly = spell.name in BOONS or spell.gives in ("healing", "stability")
    aim = read_aim(spell.text, single=not spell.area and spell.name != "Bless", area=spell.area)
    # Nobody stays in a wall or a cloud, so of the spells that strike again at no cost only an aura does.
    lasts = spell.again is not None and (spell.again != "free" or spell.on_self)
    for slot in levels:
        ability, amount = spell.as_ability(sheet, slot), spell.amount(sheet, slot)
        damage = () if spell.save else spell.damage(sheet, slot)
        for again in (False, True) if lasts else (False,):
            yield Deed(
                name=spell.name,
                cost=spell.again if again and spell.again else spell.cost,
                aim=Aim(need="self") if kindly and spell.on_self else aim,
                spell=spell,
                slot=slot,
                again=again,
                attack=ability.attack,
                save=ability.save,
                damage=damage,
                mean=amount.mean if amount and spell.gives == "sleep" else _mean(damage),
                shots=spell.shots(sheet, slot),
                qualities=("magical",),
                healing=ability.healing.mean if ability.healing else 0,
                kindly=kindly,
                limited=True,
            )


def _deeds(sheet: LondolonSheet) -> Iterator[Deed]:
    shared = {ability.shares for ability in sheet.block.abilities}
    for ability in sheet.block.abilities:
        listed = ability.section not in ("trait", "reaction") and not routines.is_multiattack(ability)
        if listed and ability.name not in shared and (deed := deed_of(sheet, ability)):
            yield deed
    for spell in map(spellbook.find, spellbook.listed_spells(sheet)):
        if _has_rules(sheet, spell):
            yield from _castings(sheet, spell)


def _best_round(actions: Iterable[Deed], known: tuple[Routine, ...], most_caught: int) -> float:
    harm: dict[str, float] = {}
    for deed in actions:
        each = deed.mean * deed.shots + (_mean(deed.save.damage) if deed.save else 0)
        harm.setdefault(deed.name, each * min(deed.aim.most, most_caught))
    wholes = (sum(p.count * max(harm.get(name, 0) for name in p.names) for p in routine.parts) for routine in known)
    return _USUAL_CHANCE * max((0, *harm.values(), *wholes))


def _usual_round(
    sheet: LondolonSheet, actions: tuple[Deed, ...], known: tuple[Routine, ...], most_caught: int
) -> float:
    """Halfway between its best round and its best with no breath or spell slot."""
    if not (actions or sheet.block.challenge):
        return _UNKNOWN_THREAT
    steady = (deed for deed in actions if not (deed.recharges or deed.slot))
    return max(_LEAST_THREAT, (_best_round(actions, known, most_caught) + _best_round(steady, known, most_caught)) / 2)


def _staple(deeds: tuple[Deed, ...]) -> Deed | None:
    """The first that is as likely to hit and as hard as any other, and never runs out."""
    bonuses = {deed: deed.attack.bonus for deed in deeds if deed.plain and deed.attack and deed.cost == "action"}
    if len(bonuses) < len(deeds):
        return None
    unbeaten = (one for one in deeds if all(bonuses[one] >= bonuses[each] and one.mean >= each.mean for each in deeds))
    return next((deed for deed in unbeaten if not deed.limited and deed.mean > 0), None)


def follows_a_hit(sheet: LondolonSheet) -> bool:
    """Whether its Multiattack ends in something that needs a hit first, as a grick's does."""
    multiattack = routines.multiattack_of(sheet)
    return multiattack is not None and " hit" in multiattack.text


def _is_alert(sheet: LondolonSheet) -> bool:
    casting = casting_of(sheet)
    if sheet.block.legendary_actions or "shield" in (*casting.prepared, *casting.at_will) or follows_a_hit(sheet):
        return True
    answers = (each.limit or " dies, " in each.text or each.name == UNDEAD_FORTITUDE for each in sheet.section("trait"))
    return any(answers) or bool(sheet.section("reaction") or sheet.section("lair"))


def _opportunism(sheet: LondolonSheet) -> tuple[Damage, ...]:
    found = (_BESIDE_AN_ALLY.search(trait.text) for trait in sheet.section("trait"))
    return tuple(Damage(parse_dice(each[1])) for each in found if each)


def _read(sheet: LondolonSheet) -> Repertoire:
    deeds = tuple(_deeds(sheet))
    actions = tuple(deed for deed in deeds if deed.cost == "action")
    known = tuple(routines.routines_of(sheet))
    weapons = tuple(deed.name for deed in actions if deed.is_weapon_attack)
    if weapons and (sheet.attacks or 1) > 1:
        known += (Routine((Strikes(weapons, sheet.attacks or 1),)),)
    return Repertoire(
        actions=actions,
        extras=tuple(deed for deed in deeds if deed.cost in ("bonus", "free")),
        interludes=tuple(deed for deed in deeds if deed.cost in ("legendary", "lair")),
        routines=known,
        staple=None if known else _staple(deeds),
        threat=_usual_round(sheet, actions, known, most_caught=2),
        damage=_usual_round(sheet, actions, known, most_caught=1),
        has_defences=bool(sheet.block.resistances or sheet.block.immunities or sheet.block.vulnerabilities),
        is_alert=_is_alert(sheet),
        heals=any(deed.kindly for deed in deeds),
        regenerates=any(ability.healing for ability in sheet.section("trait")),
        hunts_in_packs=sheet.ability("Pack Tactics") is not None,
        opportunism=_opportunism(sheet),
    )


# By the id of the stat block. Holding a sheet keeps that id from passing to another block.
_remembered: dict[int, tuple[LondolonSheet, Repertoire]] = {}


def repertoire(sheet: LondolonSheet) -> Repertoire:
    """A stat block is too big to hash on every turn, so it is known by its identity."""
    if found := _remembered.get(id(sheet.block)):
        first, known = found
        is_alike = first.attacks == sheet.attacks and first.scores == sheet.scores
        if is_alike and first.weapon_qualities == sheet.weapon_qualities:
            return known
    if len(_remembered) >= _MOST_REMEMBERED:
        _remembered.clear()
    _remembered[id(sheet.block)] = sheet, (known := _read(sheet))
    return known

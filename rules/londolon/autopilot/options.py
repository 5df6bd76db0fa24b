"""What a creature can aim at others: each attack, ability and spell as a candidate for the autopilot."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import frozen

from rules.core.encounter import Combatant, Id
from rules.core.verbs import Command
from rules.londolon.magic import cost, srd_spells
from rules.londolon.magic.running import lasting_slot
from rules.londolon.magic.spell import Spell, casting_of, spell_dc
from rules.londolon.magic.targets import aim_of
from rules.londolon.mechanics import budget, resources
from rules.londolon.mechanics.abilities import cost_of, underlying
from rules.londolon.mechanics.attack import qualities_of
from rules.londolon.mechanics.budget import Cost
from rules.londolon.statblock import ANYONE, Ability, Aim, Area, Attack, Damage, Routine, Save, Strikes
from rules.londolon.state import Fighter, LondolonSheet, State
from rules.londolon.verbs import abilities, attack, cast

Targets = tuple[Id, ...]

_VERBS = {"legendary": abilities.legendary, "lair": abilities.lair}


@frozen(kw_only=True, eq=False)
class Candidate:
    name: str
    cost: Cost
    aim: Aim
    # It is one or the other. `again` is a spell that is running already.
    ability: Ability | None = None
    spell: Spell | None = None
    slot: int = 0
    again: bool = False

    attack: Attack | None = None
    save: Save | None = None
    # As on an `Ability`.
    range: int | None = None
    area: Area | None = None
    # What a hit deals, or what is dealt with no roll at all; its mean; and how many times it is made.
    damage: tuple[Damage, ...] = ()
    mean: float = 0
    shots: int = 1
    qualities: tuple[str, ...] = ()
    # The mean of what it heals.
    healing: float = 0
    # It is for allies.
    kindly: bool = False
    # It can run out. One that recharges comes back by itself, so there is no point in saving it.
    limited: bool = False
    recharges: bool = False
    # It does nothing but roll to hit and deal damage.
    plain: bool = False

    @property
    def is_weapon_attack(self) -> bool:
        """Whether it is made with the Attack action."""
        return self.cost == "action" and self.ability is not None and self.ability.attack is not None

    def is_ready(self, state: State, one: Fighter) -> bool:
        """Whether the creature has what this takes, apart from the action or the like that pays for it."""
        if self.spell:
            running = lasting_slot(one, self.spell) if self.spell.again else None
            if self.again:
                return running == self.slot and self.name not in one.sheet.spent.chores
            short = cost.shortage(one, self.spell, self.slot) or cost.turn_objection(state, one, self.slot, self.cost)
            return running is None and not (short or cost.silence(one, self.spell))
        assert self.ability
        inner = underlying(one.sheet, self.ability)
        return (
            resources.is_ready(state, one, self.ability)
            and resources.is_ready(state, one, inner)
            and self._is_next(one)
        )

    def _is_next(self, one: Fighter) -> bool:
        """A sphinx's roars come in order."""
        if self.ability is None or self.ability.in_order is None:
            return True
        return one.sheet.used.get(self.ability.shares, 0) == self.ability.in_order

    def command(self, who: Id, targets: Targets, **flags: Any) -> Command:
        arguments: dict[str, Any]
        if self.spell:
            verb, arguments = cast.cast, {"name": self.name, "targets": targets}
            arguments |= {"again": True} if self.again else {"level": self.slot}
        elif self.is_weapon_attack:
            verb, arguments = attack.attack, {"target": targets[0], "with_": self.name}
        else:
            verb, arguments = _VERBS.get(self.cost, abilities.use), {"name": self.name, "targets": targets}
        return Command(verb, arguments | flags, (who,))


# Spells for allies whose effect the rules apply: each one's worth, in rounds of the ally's own work.
BOONS = {"Bless": 0.4, "Blur": 0.6, "Greater Invisibility": 1.0, "Shield of Faith": 0.3}

_USUAL_CHANCE = 0.6
# For a hero whose attacks are on the player's sheet, and the least for anyone.
_UNKNOWN_THREAT, _LEAST_THREAT = 6.0, 0.5
_MOST_REMEMBERED = 2048


@frozen(kw_only=True, eq=False)
class Repertoire:
    actions: tuple[Candidate, ...]
    # Bonus actions, and spells that run on at no cost.
    extras: tuple[Candidate, ...]
    # Legendary and lair actions.
    interludes: tuple[Candidate, ...]
    # A Multiattack's routines, and one for extra attacks.
    routines: tuple[Routine, ...]
    # Its one best attack, if plain attacks are all that it has and it makes one a turn, as with most of any rabble.
    staple: Candidate | None
    # Roughly the damage that it deals in a round: in all, and to any one foe.
    threat: float
    damage: float
    has_defences: bool
    # It has a legendary action, a reaction or the like, or an attack that hangs on how the last one went.
    is_alert: bool
    heals: bool


def _mean(parts: tuple[Damage, ...]) -> float:
    return sum(part.dice.mean for part in parts)


def candidate_of(sheet: LondolonSheet, ability: Ability) -> Candidate | None:
    """None for an ability whose effect is only prose."""
    inner = underlying(sheet, ability)
    aim = ability.aim or inner.aim or ANYONE
    save = inner.save if inner.save and (inner.save.damage or inner.save.inflicts) else None
    if not (inner.attack or save or inner.healing) or aim.situational:
        return None
    attack, limit = inner.attack, resources.holder(sheet, inner).limit
    kindly = not (attack or save)
    return Candidate(
        name=ability.name,
        cost=cost_of(ability),
        aim=aim,
        ability=ability,
        attack=attack,
        save=save,
        range=inner.range,
        area=inner.area,
        damage=attack.damage if attack else (),
        mean=_mean(attack.damage) if attack else 0,
        qualities=qualities_of(Combatant(id=0, tag="", name="", kind="", side="", sheet=sheet), inner.name, attack)
        if attack
        else (),
        healing=inner.healing.mean if kindly and inner.healing else 0,
        kindly=kindly,
        limited=bool(limit or ability.limit or (attack and not attack.melee)),
        recharges=bool(limit and limit.per == "roll"),
        plain=bool(attack and not (save or attack.inflicts or ability.does or inner.does)) and aim is ANYONE,
    )


def _has_rules(sheet: LondolonSheet, spell: Spell) -> bool:
    """Whether casting it in a fight does something that the rules apply, with numbers that are known."""
    if spell.level is None or spell.seconds or spell.cost == "reaction":
        return False
    if spell.attack or spell.save:
        return spell_dc(sheet) is not None and bool(spell.amounts or spell.inflicts)
    return spell.name in BOONS or bool(spell.rays) or spell.gives in ("healing", "stability", "sleep")


def _castings(sheet: LondolonSheet, spell: Spell) -> Iterator[Candidate]:
    """One for each level of slot that could cast it, and as many again if it can be used while it lasts."""
    levels = [spell.level or 0]
    if spell.level and not cost.is_innate(sheet, spell) and casting_of(sheet).slots:
        levels = [level for level, most in enumerate(casting_of(sheet).slots, 1) if most and level >= spell.level]
    kindly = spell.name in BOONS or spell.gives in ("healing", "stability")
    # Nobody stays in a wall or a cloud, so of the spells that strike again at no cost only an aura does.
    lasts = spell.again is not None and (spell.again != "free" or spell.on_self)
    for slot in levels:
        ability, amount = spell.as_ability(sheet, slot), spell.amount(sheet, slot)
        damage = () if spell.save else spell.damage(sheet, slot)
        for again in (False, True) if lasts else (False,):
            yield Candidate(
                name=spell.name,
                cost=spell.again if again and spell.again else spell.cost,
                aim=Aim(need="self") if kindly and spell.on_self else aim_of(spell, slot),
                spell=spell,
                slot=slot,
                again=again,
                attack=ability.attack,
                save=ability.save,
                range=spell.range,
                area=spell.shape,
                damage=damage,
                mean=amount.mean if amount and spell.gives == "sleep" else _mean(damage),
                shots=spell.shots(sheet, slot),
                qualities=("magical",),
                healing=ability.healing.mean if ability.healing else 0,
                kindly=kindly,
                limited=True,
            )


def _deeds(sheet: LondolonSheet) -> Iterator[Candidate]:
    shared = {ability.shares for ability in sheet.block.abilities}
    for ability in sheet.block.abilities:
        listed = ability.section not in ("trait", "reaction") and not budget.is_multiattack(ability)
        if listed and ability.name not in shared and (candidate := candidate_of(sheet, ability)):
            yield candidate
    for spell in map(srd_spells.find, srd_spells.listed_spells(sheet)):
        if _has_rules(sheet, spell):
            yield from _castings(sheet, spell)


def _best_round(actions: Iterable[Candidate], known: tuple[Routine, ...], most_caught: int) -> float:
    harm: dict[str, float] = {}
    for candidate in actions:
        each = candidate.mean * candidate.shots + (_mean(candidate.save.damage) if candidate.save else 0)
        harm.setdefault(candidate.name, each * min(candidate.aim.most, most_caught))
    wholes = (sum(p.count * max(harm.get(name, 0) for name in p.names) for p in routine.parts) for routine in known)
    return _USUAL_CHANCE * max((0, *harm.values(), *wholes))


def _usual_round(
    sheet: LondolonSheet, actions: tuple[Candidate, ...], known: tuple[Routine, ...], most_caught: int
) -> float:
    """Halfway between its best round and its best with no breath or spell slot."""
    if not (actions or sheet.block.challenge):
        return _UNKNOWN_THREAT
    steady = (candidate for candidate in actions if not (candidate.recharges or candidate.slot))
    return max(_LEAST_THREAT, (_best_round(actions, known, most_caught) + _best_round(steady, known, most_caught)) / 2)


def _staple(candidates: tuple[Candidate, ...]) -> Candidate | None:
    """The first that is as likely to hit and as hard as any other, and never runs out."""
    bonuses = {
        candidate: candidate.attack.bonus
        for candidate in candidates
        if candidate.plain and candidate.attack and candidate.cost == "action"
    }
    if len(bonuses) < len(candidates):
        return None
    unbeaten = (
        one for one in candidates if all(bonuses[one] >= bonuses[each] and one.mean >= each.mean for each in candidates)
    )
    return next((candidate for candidate in unbeaten if not candidate.limited and candidate.mean > 0), None)


def follows_a_hit(sheet: LondolonSheet) -> bool:
    """Whether its Multiattack ends in something that needs a hit first, as a grick's does."""
    multiattack = budget.multiattack_of(sheet)
    return multiattack is not None and multiattack.follows_a_hit


def _is_alert(sheet: LondolonSheet) -> bool:
    casting = casting_of(sheet)
    if sheet.block.legendary_actions or "shield" in (*casting.prepared, *casting.at_will) or follows_a_hit(sheet):
        return True
    answers = (each.limit or each.cue == "death" or "may " in (each.does or "") for each in sheet.section("trait"))
    return any(answers) or bool(sheet.section("reaction") or sheet.section("lair"))


def _read(sheet: LondolonSheet) -> Repertoire:
    candidates = tuple(_deeds(sheet))
    actions = tuple(candidate for candidate in candidates if candidate.cost == "action")
    known = tuple(budget.routines_of(sheet))
    weapons = tuple(candidate.name for candidate in actions if candidate.is_weapon_attack)
    if weapons and (sheet.attacks or 1) > 1:
        known += (Routine((Strikes(weapons, sheet.attacks or 1),)),)
    return Repertoire(
        actions=actions,
        extras=tuple(candidate for candidate in candidates if candidate.cost in ("bonus", "free")),
        interludes=tuple(candidate for candidate in candidates if candidate.cost in ("legendary", "lair")),
        routines=known,
        staple=None if known else _staple(candidates),
        threat=_usual_round(sheet, actions, known, most_caught=2),
        damage=_usual_round(sheet, actions, known, most_caught=1),
        has_defences=bool(sheet.block.resistances or sheet.block.immunities or sheet.block.vulnerabilities),
        is_alert=_is_alert(sheet),
        heals=any(candidate.kindly for candidate in candidates),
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

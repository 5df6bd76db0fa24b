"""What a creature can aim at others: each attack, ability and spell as a candidate for the autopilot."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import field, frozen

from rules.core.copying import changed
from rules.core.encounter import Combatant, Id
from rules.core.features import query
from rules.core.features.clauses import Clause, Trigger
from rules.core.features.query import Rule
from rules.core.features.triggers import ON_USE
from rules.core.text import fold
from rules.core.verbs import Command
from rules.londolon.autopilot.sway import sway_of
from rules.londolon.autopilot.tolls import USUAL_CHANCE, healing_in, leanings, sharpens, spends_a_slot
from rules.londolon.magic import cost, srd_spells
from rules.londolon.magic.running import lasting_slot
from rules.londolon.magic.spell import Spell, casting_of, spell_dc
from rules.londolon.magic.targets import aim_of
from rules.londolon.mechanics import budget, resources
from rules.londolon.mechanics.abilities import cost_of, is_passive, underlying
from rules.londolon.mechanics.attack import rules_of
from rules.londolon.mechanics.attack_damage import qualities_of
from rules.londolon.mechanics.budget import Cost
from rules.londolon.mechanics.hero_words import unmet
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import ANYONE, Ability, Aim, Area, Attack, Damage, Inflicted, Routine, Save, Strikes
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
    # Conditions that it gives with no roll, and its own clauses.
    inflicts: tuple[Inflicted, ...] = ()
    rules: tuple[Rule, ...] = ()
    # It is for allies.
    kindly: bool = False
    # It can run out. One that recharges comes back by itself, so there is no point in saving it.
    limited: bool = False
    recharges: bool = False
    # Only a rest brings it back.
    precious: bool = False
    # It costs no action, and makes the attacks that follow it better, as a rage does.
    sharpens: bool = False
    # A spell that strikes again while it lasts.
    lasts: bool = False
    # It does nothing but roll to hit and deal damage.
    plain: bool = False

    @property
    def is_weapon_attack(self) -> bool:
        """Whether it is made with the Attack action."""
        return self.cost == "action" and self.ability is not None and self.ability.attack is not None

    def is_ready(self, state: State, one: Fighter) -> bool:
        """Whether the creature has what this takes, apart from the action or the like that pays for it."""
        if self.spell:
            running = lasting_slot(one, self.spell) if self.lasts else None
            if self.again:
                # Among zones, an aura strikes by itself.
                is_due = self.name not in one.sheet.spent.chores and not (one.zone and self.spell.aura)
                return running == self.slot and is_due
            if running is not None or (self.precious and cost.shortage(one, self.spell, self.slot)):
                return False
            is_barred = one.sheet.spent.spell and cost.turn_objection(state, one, self.slot, self.cost)
            return not (is_barred or (one.effects and cost.silence(one, self.spell)))
        assert self.ability
        inner = underlying(one.sheet, self.ability)
        if inner.does and unmet(state, one, inner):
            return False
        if self.sharpens and spends_a_slot(self.rules) and not any(resources.slots_left(one.sheet)):
            return False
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
        elif self.ability and self.ability.section == "action" and self.cost == "bonus":
            return Command(attack.attack, {"target": targets[0], "with_": self.name}, (who,), {"bonus": True})
        else:
            # Naming itself would make it the target of what it gains, such as more attacks.
            targets = () if self.aim is _SELF and not self.range else targets
            verb, arguments = _VERBS.get(self.cost, abilities.use), {"name": self.name, "targets": targets}
        return Command(verb, arguments | flags, (who,))


_SELF = Aim(need="self")
# A boon that leans less than this is never worth the looking.
_NEGLIGIBLE = 0.05
# For a hero whose attacks are on the player's sheet, and the least for anyone.
_UNKNOWN_THREAT, _LEAST_THREAT = 6.0, 0.5
_MOST_REMEMBERED = 2048


@frozen(kw_only=True, eq=False)
class Repertoire:
    actions: tuple[Candidate, ...]
    # Bonus actions, and spells that run on at no cost.
    extras: tuple[Candidate, ...]
    # Its attacks, for when a condition lets it make one as a bonus action.
    bonus_attacks: tuple[Candidate, ...]
    # Legendary and lair actions.
    interludes: tuple[Candidate, ...]
    # A Multiattack's routines, and one for extra attacks.
    routines: tuple[Routine, ...]
    # Its one best attack, if plain attacks are all that it has and it makes one a turn, as with most of any rabble.
    staple: Candidate | None
    # Roughly the damage that it deals in a round: in all, and to any one foe.
    threat: float
    damage: float
    # It has no defence and no standing rule, so that only its numbers bear on an attack.
    is_bare: bool
    # It has a legendary action, a reaction or the like, or an attack that hangs on how the last one went.
    is_alert: bool
    heals: bool
    # It does at least as well hand to hand as from afar.
    closes_in: bool
    # Gazes, stenches and the like, which try whoever starts a turn nearby.
    cues: tuple[Ability, ...]
    # By the attacks made so far: the actions that can carry on, and what is left of each routine. Filled in as needed.
    carrying_on: dict[tuple[str, ...], list[Candidate]] = field(factory=dict)
    parts_left: dict[tuple[tuple[str, ...], bool], list[list[Strikes]]] = field(factory=dict)


def _mean(parts: tuple[Damage, ...]) -> float:
    return sum(part.dice.mean for part in parts)


def _valued(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """Those that happen by themselves, to some effect that can be weighed."""
    compulsory = (rule for rule in rules if isinstance(rule.clause, Trigger) and not rule.clause.optional)
    return tuple(rule for rule in compulsory if any(leanings([rule])) or healing_in([rule]))


def _purpose(inflicts: Iterable[Inflicted], rules: Sequence[Rule]) -> tuple[float, float]:
    """What it means for its target and for its user, each above 0 for good."""
    leans = [("target", sway_of(each.condition, each.does).lean) for each in inflicts] + list(leanings(rules))
    own = sum(lean for who, lean in leans if who in ("", "self"))
    return sum(lean for who, lean in leans if who not in ("", "self")), own


def candidate_of(sheet: LondolonSheet, ability: Ability) -> Candidate | None:
    """None for an ability whose effect is only prose, or cannot be weighed."""
    inner = underlying(sheet, ability)
    aim = ability.aim or inner.aim or ANYONE
    rules = _valued((*rules_of(inner), *(rules_of(ability) if ability is not inner else ())))
    save = inner.save if inner.save and (inner.save.damage or inner.save.inflicts or rules) else None
    attack, limit = inner.attack, resources.holder(sheet, inner).limit
    theirs, own = _purpose((), rules)
    healing = inner.healing.mean if inner.healing and ability.section != "trait" else healing_in(rules)
    kindly = not (attack or save or (theirs < 0 and not healing))
    # A trait that harms at no cost, as by entering a creature's space, stands for a move that is not played.
    is_endless = ability.section == "trait" and not (kindly or limit or ability.cue)
    if aim.situational or is_endless or (kindly and not (healing or max(theirs, own) > _NEGLIGIBLE)):
        return None
    is_for_self = kindly and not (healing or theirs)
    return Candidate(
        name=ability.name,
        cost=cost_of(ability),
        aim=_SELF if is_for_self else aim,
        ability=ability,
        attack=attack,
        save=save,
        range=inner.range,
        area=inner.area,
        damage=attack.damage if attack else (),
        mean=_mean(attack.damage) if attack else 0,
        qualities=qualities_of(Combatant(id=0, tag="", name="", kind="", side="", sheet=sheet), inner.name, attack)
        if attack
        else ("magical",) * inner.magical,
        healing=healing * kindly,
        rules=rules,
        kindly=kindly,
        limited=bool(limit or ability.limit or (attack and not attack.melee) or (inner.does and not attack)),
        recharges=bool(limit and limit.per == "roll"),
        precious=bool(limit and limit.per in ("day", "rest")),
        sharpens=kindly and ability.section in ("trait", "bonus") and sharpens(rules),
        plain=bool(attack and not (save or attack.inflicts or rules)) and aim is ANYONE,
    )


def _can_be_cast(sheet: LondolonSheet, spell: Spell) -> bool:
    """On its own turn in a fight, with numbers that are known."""
    if spell.level is None or spell.seconds or spell.cost == "reaction":
        return False
    return not (spell.attack or spell.save) or spell_dc(sheet) is not None


def _casting(sheet: LondolonSheet, spell: Spell, slot: int) -> Candidate | None:
    """None if it does nothing that can be weighed."""
    name, dc, amount = fold(spell.name), spell_dc(sheet) or 0, spell.amount(sheet, slot)
    ability, inflicts = spell.as_ability(sheet, slot), spell.conditions(sheet, slot, dc)
    rules = _valued(query.rules_of(WORDS, spell.name, spell.filled(spell.does, sheet, slot, dc=dc)))
    theirs, own = _purpose(inflicts, rules)
    harms = amount is not None and spell.gives in ("damage", "sleep")
    heals = spell.gives in ("healing", "stability")
    kindly = heals or (not harms and (theirs or own) > _NEGLIGIBLE)
    rolls = not kindly and bool(spell.attack or spell.save)
    if not (kindly or (harms and (rolls or spell.rays or spell.gives == "sleep")) or (not harms and theirs < 0)):
        return None
    damage = () if spell.save and not spell.attack else spell.damage(sheet, slot)
    return Candidate(
        name=spell.name,
        cost=spell.cost,
        aim=_SELF if kindly and (spell.on_self or not (theirs or heals)) else aim_of(spell, slot),
        spell=spell,
        slot=slot,
        attack=ability.attack if rolls else None,
        save=ability.save if rolls else None,
        range=spell.range,
        area=spell.shape,
        damage=damage,
        mean=amount.mean if amount and spell.gives == "sleep" else _mean(damage),
        shots=spell.shots(sheet, slot),
        qualities=("magical",),
        healing=ability.healing.mean if ability.healing else 0,
        inflicts=() if rolls else inflicts,
        rules=rules,
        kindly=kindly,
        limited=True,
        precious=(bool(slot) or name in casting_of(sheet).per_day) and name not in casting_of(sheet).at_will,
        # Nobody stays in a wall or a cloud, so of the spells that strike again at no cost only an aura does.
        lasts=harms and spell.again is not None and (spell.again != "free" or bool(spell.aura)),
    )


def _castings(sheet: LondolonSheet, spell: Spell) -> Iterator[Candidate]:
    """One for each level of slot that could cast it, and as many again if it can be used while it lasts."""
    levels = [spell.level or 0]
    if spell.level and not cost.is_innate(sheet, spell) and casting_of(sheet).slots:
        levels = [level for level, most in enumerate(casting_of(sheet).slots, 1) if most and level >= spell.level]
    for slot in levels:
        if first := _casting(sheet, spell.as_cast(slot), slot):
            yield first
            if first.lasts and spell.again and (later := _casting(sheet, spell.as_cast(slot, again=True), slot)):
                yield changed(later, cost=spell.again, again=True, precious=False, lasts=True)


def _deeds(sheet: LondolonSheet) -> Iterator[Candidate]:
    shared = {ability.shares for ability in sheet.block.abilities}
    for ability in sheet.block.abilities:
        is_deed = ability.section != "trait" or any(rule.clause.key == ON_USE for rule in rules_of(ability))
        listed = is_deed and ability.section != "reaction" and not (budget.is_multiattack(ability) or ability.cue)
        if listed and (ability.name not in shared or ability.origin) and (candidate := candidate_of(sheet, ability)):
            yield candidate
    for spell in map(srd_spells.find, srd_spells.listed_spells(sheet)):
        if _can_be_cast(sheet, spell):
            yield from _castings(sheet, spell)


def _best_round(actions: Iterable[Candidate], known: tuple[Routine, ...], most_caught: int) -> float:
    harm: dict[str, float] = {}
    for candidate in actions:
        each = candidate.mean * candidate.shots + (_mean(candidate.save.damage) if candidate.save else 0)
        harm.setdefault(candidate.name, each * min(candidate.aim.most, most_caught))
    wholes = (sum(p.count * max(harm.get(name, 0) for name in p.names) for p in routine.parts) for routine in known)
    return USUAL_CHANCE * max((0, *harm.values(), *wholes))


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
    if sheet.block.legendary_actions or sheet.section("lair") or sheet.career.classes or follows_a_hit(sheet):
        return True
    lines = [each.does or "" for each in sheet.block.abilities] + [each.does for each in sheet.features]
    clauses = (clause for line in lines if line for clause in query.clauses_of(WORDS, line))
    return (
        any(each.answers for each in map(srd_spells.find, srd_spells.listed_spells(sheet)))
        or any(each.cue or (each.limit and each.section == "trait") for each in sheet.block.abilities)
        or any(map(_waits_for_a_word, clauses))
    )


def _waits_for_a_word(clause: Clause) -> bool:
    return (
        bool(clause.aura) or (isinstance(clause, Trigger) and clause.optional) or query.reaches_around(Rule("", clause))
    )


def left_out(sheet: LondolonSheet) -> list[str]:
    """Its actions, then its spells, then its traits, that neither happen by themselves nor are ever chosen."""
    known = repertoire(sheet)
    used = {each.name for each in (*known.actions, *known.extras, *known.interludes)}
    used |= {each.shares for each in sheet.block.abilities}

    def is_left(each: Ability) -> bool:
        if (
            each.name in used
            or each.routines
            or each.bonus_actions
            or (is_passive(each) and not each.text)
            or (each.cue and each.save)
        ):
            return False
        clauses = [rule.clause for rule in rules_of(each)]
        if each.section != "trait":
            return not any(map(_waits_for_a_word, clauses))
        return all(clause.key == ON_USE for clause in clauses) and "spellcasting" not in fold(each.name)

    abilities = list(filter(is_left, sheet.block.abilities))
    spells = (each for each in map(srd_spells.find, srd_spells.listed_spells(sheet)) if not each.answers)
    return [
        *(each.name for each in abilities if each.section != "trait"),
        *(each.name for each in spells if each.name not in used),
        *(each.name for each in abilities if each.section == "trait"),
    ]


def _closes_in(actions: Iterable[Candidate]) -> bool:
    steady = [each for each in actions if (each.attack or each.save) and not (each.precious or each.recharges)]
    blows = [
        (each.mean + _mean(each.save.damage if each.save else ()), bool(each.attack and each.attack.melee))
        for each in steady
    ]
    return max(blows, default=(0, False))[1]


def _read(sheet: LondolonSheet) -> Repertoire:
    block, candidates = sheet.block, tuple(_deeds(sheet))
    actions = tuple(candidate for candidate in candidates if candidate.cost == "action")
    known = tuple(budget.routines_of(sheet))
    weapons = tuple(candidate.name for candidate in actions if candidate.is_weapon_attack)
    if weapons and (sheet.attacks or 1) > 1:
        known += (Routine((Strikes(weapons, sheet.attacks or 1),)),)
    return Repertoire(
        actions=actions,
        extras=tuple(candidate for candidate in candidates if candidate.cost in ("bonus", "free")),
        bonus_attacks=tuple(changed(each, cost="bonus") for each in actions if each.is_weapon_attack),
        cues=tuple(each for each in sheet.block.abilities if each.cue == "turn start" and each.save),
        interludes=tuple(candidate for candidate in candidates if candidate.cost in ("legendary", "lair")),
        routines=known,
        staple=None if known else _staple(candidates),
        threat=_usual_round(sheet, actions, known, most_caught=2),
        damage=_usual_round(sheet, actions, known, most_caught=1),
        closes_in=_closes_in(actions),
        is_bare=not (
            block.resistances
            or block.immunities
            or block.vulnerabilities
            or any(each.does for each in sheet.section("trait"))
        ),
        is_alert=_is_alert(sheet),
        heals=any(each.healing or (each.spell and each.spell.gives == "stability") for each in candidates),
    )


# By the id of the stat block. Holding a sheet keeps that id from passing to another block.
_remembered: dict[int, tuple[LondolonSheet, Repertoire]] = {}


def repertoire(sheet: LondolonSheet) -> Repertoire:
    """A stat block is too big to hash on every turn, so it is known by its identity."""
    if found := _remembered.get(id(sheet.block)):
        first, known = found
        is_alike = first.attacks == sheet.attacks and first.scores == sheet.scores and first.features == sheet.features
        if is_alike and first.weapon_qualities == sheet.weapon_qualities:
            return known
    if len(_remembered) >= _MOST_REMEMBERED:
        _remembered.clear()
    _remembered[id(sheet.block)] = sheet, (known := _read(sheet))
    return known

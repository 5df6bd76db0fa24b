"""What solo play needs to know about Londolon."""

from collections.abc import Iterator, Mapping, Sequence

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.language.names import reference
from rules.core.solo_rules import MOST_CAUGHT, Improved
from rules.core.text import quote
from rules.core.verbs import Command
from rules.core.views import Offer
from rules.londolon import data
from rules.londolon.autopilot.options import Candidate, repertoire
from rules.londolon.autopilot.prospects import effect_on
from rules.londolon.heroes.career import HIT_DICE, level_of
from rules.londolon.magic.spell import casting_of
from rules.londolon.mechanics import dying, resources
from rules.londolon.statblock import DAMAGE_TYPES, Ability, Damage
from rules.londolon.state import Fighter, LondolonPlay, LondolonSheet, Scene, State
from rules.londolon.verbs import hit_points, maneuvers
from rules.solo.system_parts import HitPointRules, give, tags

# The share of a creature's hit points that losing one round is as bad as.
_LOST_ROUND = 0.15
# How much each foe after the first adds to an area, and the rounds of regeneration to count on.
_ANOTHER_CAUGHT = 0.7
_REGENERATIONS = 3
# A bonus action that says this is worth so many plain attacks.
_MORE_BLOWS, _FLURRY = "gain 1 attack", 1.6
# What each early level of a class adds for the features that are not weighed, such as a rage or a smite.
_EACH_LEVEL, _LEVELS_THAT_TELL = 0.08, 5
_MANEUVER_KEYS = "st"
_DC = 13
_WELL_ENOUGH = 0.85
_AMMUNITION = {"projectile": 20, "thrown": 4}


def _uses(sheet: LondolonSheet, candidate: Candidate, rounds: int) -> float:
    """How often an ability can be used in this many rounds. Spell slots are counted apart."""
    limit = candidate.ability.limit if candidate.ability else None
    if candidate.recharges:
        return 1 + (rounds - 1) / 3
    return limit.uses if limit and limit.per != "turn" else 1 if candidate.slot else rounds


def _bursts(sheet: LondolonSheet, worth: dict[Candidate, float], rounds: int) -> Iterator[tuple[float, float]]:
    """The worth of each thing that it can do, and how many times."""
    slots = casting_of(sheet).slots
    for level, count in enumerate(slots, 1):
        yield max((value for each, value in worth.items() if each.slot == level), default=0), count
    yield from ((value, _uses(sheet, each, rounds)) for each, value in worth.items() if not (slots and each.slot))


def _each_round(one: Fighter, worth: dict[Candidate, float], rounds: int) -> float:
    known, sheet = repertoire(one.sheet), one.sheet
    actions = {each: worth[each] for each in known.actions}
    steady = {each.name: value for each, value in actions.items() if _uses(sheet, each, rounds) >= rounds}
    routines = (
        sum(part.count * max(steady.get(name, 0) for name in part.names) for part in routine.parts)
        for routine in known.routines
    )
    total, left = 0.0, float(rounds)
    for value, uses in sorted([*_bursts(sheet, actions, rounds), (max(routines, default=0), rounds)], reverse=True):
        total, left = total + value * min(uses, left), max(0, left - uses)
    extra = max((worth[each] / (2 if each.slot else 1) for each in known.extras), default=0)
    if any(each.ability and _MORE_BLOWS in (each.ability.does or "") for each in known.extras):
        extra = max(extra, _FLURRY * max((steady.get(each.name, 0) for each in known.bonus_attacks), default=0))
    legendary = max((worth[each] / each.ability.cost for each in known.interludes if each.ability), default=0)
    levels = min(_LEVELS_THAT_TELL, sum(each.level for each in sheet.career.classes))
    return (total / rounds + extra + legendary * sheet.block.legendary_actions) * (1 + _EACH_LEVEL * levels)


def _keener(ability: Ability) -> Ability:
    if not (attack := ability.attack) or not attack.damage:
        return ability
    first, *rest = attack.damage
    damage = (Damage(first.dice.plus(1), first.type), *rest)
    return changed(ability, attack=changed(attack, bonus=attack.bonus + 1, damage=damage))


def _wants_a_hit_die(sheet: LondolonSheet) -> bool:
    """While one is left, and little of it would be wasted."""
    left = resources.maxima(sheet).get(HIT_DICE, 0) - sheet.used.get(HIT_DICE, 0)
    return left > 0 and sheet.status == "up" and (sheet.hp or 0) < _WELL_ENOUGH * (sheet.max_hp or 0)


class LondolonSolo(HitPointRules[LondolonSheet, Scene]):
    edge, doubt, luck = 0.03, 0.02, 0.25
    toll = 0.05
    damage_types = DAMAGE_TYPES

    def endurance(self, one: Fighter) -> float:
        regenerated = sum(trait.healing.mean for trait in one.sheet.section("trait") if trait.healing)
        return (one.sheet.hp or 0) + _REGENERATIONS * regenerated

    def harm(self, state: State, one: Fighter, foe: Fighter, rounds: int) -> Sequence[float]:
        known, hp = repertoire(one.sheet), foe.sheet.hp or 1
        alone = {}
        for candidate in (*known.actions, *known.extras, *known.interludes):
            damage, lost = (0, 0) if candidate.kindly else effect_on(state, one, candidate, foe, hp)
            alone[candidate] = damage + lost * _LOST_ROUND * hp
        crowds = (
            {each: value * (1 + _ANOTHER_CAUGHT * (min(each.aim.most, crowd) - 1)) for each, value in alone.items()}
            for crowd in range(1, MOST_CAUGHT + 1)
        )
        return [_each_round(one, worth, rounds) for worth in crowds]

    def recruits(self, level: int) -> Mapping[str, str]:
        return {name: f"class={name} level={level} build=standard" for name in data.load("builds")["classes"]}

    def maneuvers(self, state: State, one: Fighter, foe: Fighter) -> Sequence[Offer]:
        """They are contests of Athletics, so only the strong are shown them."""
        known = maneuvers.known_to(one) if one.sheet.modifier("str") > 0 else ()
        fresh = (name for name in known if not foe.has({"grapple": "grappled"}.get(name, "prone")))
        return [
            Offer(key, name, f"maneuver {name} {reference(state, foe)}")
            for key, name in zip(_MANEUVER_KEYS, fresh, strict=False)
        ]

    def owed(self, one: Fighter) -> Command | None:
        return Command(hit_points.deathsave, {}, (one.id,)) if dying.owes_death_save(one) else None

    def keeps_back(self, one: Fighter) -> bool:
        actions = [each for each in repertoire(one.sheet).actions if each.attack and not each.slot]
        best = max(actions, key=lambda each: (each.mean, not (each.attack and each.attack.melee)), default=None)
        return best is None or not (best.attack and best.attack.melee)

    def open_fight(self, play: LondolonPlay, surprised: str) -> None:
        if surprised:
            give(play, f"start surprised={surprised}")
        else:
            play.do(Command(play.system.verbs["start"]))

    def spend_action(self, play: LondolonPlay, deed: str) -> None:
        give(play, f"use-object {quote(deed)}")

    def check(self, play: LondolonPlay, who: Id, skill: str, shift: int) -> None:
        play.do(Command(play.system.verbs["check"], {"ability": skill, "dc": _DC + shift}, (who,)))

    def rest(self, play: LondolonPlay, heroes: Sequence[Id], *, long: bool) -> None:
        give(play, f"rest {'long' if long else 'short'} {tags(play, heroes)}")
        for who in () if long else heroes:
            while _wants_a_hit_die(play[who].sheet):
                give(play, f"{tags(play, [who])}: use {quote(HIT_DICE)}")
        super().rest(play, [who for who in heroes if HIT_DICE not in resources.maxima(play[who].sheet)], long=long)

    def pass_time(self, play: LondolonPlay, minutes: int) -> None:
        give(play, f"wait minutes={minutes}")

    def abandon(self, play: LondolonPlay, who: Id) -> None:
        give(play, f"kill {tags(play, [who])}")

    def provision(self, play: LondolonPlay, who: Id) -> None:
        sheet = play[who].sheet
        shot = {each.name: each.attack.ammunition for each in sheet.listed_attacks if each.attack}
        if ammo := {name: _AMMUNITION[kind] for name, kind in shot.items() if kind and name not in sheet.ammo}:
            play.emit(Improved(who, changed(sheet, ammo={**sheet.ammo, **ammo})))

    def improved(self, sheet: LondolonSheet, gear: str) -> LondolonSheet:
        if gear != "weapon":
            return super().improved(sheet, gear)
        return changed(sheet, block=changed(sheet.block, abilities=tuple(map(_keener, sheet.block.abilities))))

    def promote(self, play: LondolonPlay, who: Id) -> None:
        """A hero with no class gains the hit points of one of their earlier levels."""
        if form := play[who].sheet.form:
            give(play, f"clear {tags(play, [who])} {quote(form.effect)}")
        sheet = play[who].sheet
        give(play, f"level {tags(play, [who])}")
        if (risen := play[who].sheet).max_hp == sheet.max_hp and sheet.max_hp:
            gain = sheet.max_hp // (level_of(risen) or 1)
            sturdier = changed(risen, hp=(risen.hp or 0) + gain, max_hp=sheet.max_hp + gain)
            play.emit(Improved(who, sturdier, f"gains {gain} hit points"))

"""What solo play needs to know about Orlandia."""

from collections.abc import Mapping, Sequence

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.language.names import reference
from rules.core.solo_rules import MOST_CAUGHT, SKILLS, Improved
from rules.core.verbs import Command
from rules.core.views import Offer
from rules.orlandia.autopilot.options import repertoire
from rules.orlandia.autopilot.scoring import Matchup, staying_power
from rules.orlandia.mechanics.budget import spend
from rules.orlandia.state import (
    CLASSES,
    DAMAGE_TYPES,
    HIGHEST_SPELL,
    NORMAL,
    Fighter,
    OrlandiaPlay,
    OrlandiaSheet,
    Scene,
    State,
)
from rules.solo.system_parts import HitPointRules, give, tags

# Called shots deeper than this are not weighed.
_DEEPEST = 20
# A monster's powers are not weighed one by one.
_WITH_A_POWER = 1.3
# Beyond this level a hero gains a few hit points, and no more dice.
_LAST_HIT_DIE = 10
# Each class's Con modifier, its AC at first level, and the rest of its keys.
_RECRUITS = {
    "fighter": (1, 17, 'str=17 dex=12 con=15 primes=str,con,dex attack="Broadsword 2d4" attack="Javelin 1d6 ranged"'),
    "cleric": (0, 16, 'str=13 wis=17 cha=13 primes=wis,cha,con attack="Mace 1d8" attack="Sling 1d4 ranged"'),
    "ranger": (0, 15, 'str=14 dex=17 primes=str,dex,wis attack="Longbow 1d8 ranged" attack="Boar spear 1d8 reach"'),
    "rogue": (1, 15, 'dex=18 con=13 int=13 primes=dex,int,cha attack="Short sword 1d6" attack="Dagger 1d4"'),
    "barbarian": (2, 14, 'str=18 dex=13 con=16 primes=con,str,wis attack="Great axe 1d12" attack="Javelin 1d6 ranged"'),
    "knight": (1, 18, 'str=16 con=13 cha=16 primes=cha,str,con attack="Longsword 1d8" attack="Lance 1d8 reach"'),
}
# A recruit has come by one more point of armour, and of magic in a weapon, for each so many levels.
_LEVELS_A_PLUS = 4


def _hit_points_at(level: int, die: int, con: int) -> int:
    """What reaching this level adds: the whole die at first, then its mean, rounded up."""
    return die // 3 if level > _LAST_HIT_DIE else max(1, (die if level == 1 else die // 2 + 1) + con)


def _slots_at(level: int) -> tuple[int, ...]:
    """A new level of spell comes with every second level, and one more of each lower, up to four."""
    return tuple(min(4, (level + 4 - 2 * spell) // 2) for spell in range(1, min(HIGHEST_SPELL, (level + 1) // 2) + 1))


def _called_shots(state: State, one: Fighter, foe: Fighter) -> dict[int, float]:
    """By the penalty taken, the damage to expect."""
    arms, matchup = repertoire(one), Matchup(state, one, foe)
    if (weapon := arms.melee or arms.missile) is None:
        return {}
    depths = range(1, min(one.sheet.base_to_hit(hero=one.hero), _DEEPEST) + 1)
    blows = {depth: matchup.blow(weapon, -depth, 2 * depth) for depth in depths}
    return {depth: chance * damage for depth, (chance, damage, _) in blows.items()}


class OrlandiaSolo(HitPointRules[OrlandiaSheet, Scene]):
    edge, doubt, luck = 0.04, 0.005, 0.2
    toll = 0.55
    damage_types = DAMAGE_TYPES

    def endurance(self, one: Fighter) -> float:
        return staying_power(one)

    def harm(self, state: State, one: Fighter, foe: Fighter, rounds: int) -> Sequence[float]:
        best = max((Matchup(state, one, foe).each_round(), *_called_shots(state, one, foe).values()))
        return (best * (_WITH_A_POWER if one.sheet.features and not one.hero else 1),) * MOST_CAUGHT

    def recruits(self, level: int) -> Mapping[str, str]:
        plus, heroes = level // _LEVELS_A_PLUS, {}
        for name, (con, ac, keys) in _RECRUITS.items():
            hp = sum(_hit_points_at(each, CLASSES[name].hit_die, con) for each in range(1, level + 1))
            heroes[name] = f"class={name} level={level} hp={hp} ac={ac + plus} magic={plus} {keys}"
        heroes["cleric"] += f" slots={','.join(map(str, _slots_at(level)))}"
        return heroes

    def maneuvers(self, state: State, one: Fighter, foe: Fighter) -> Sequence[Offer]:
        target, shots = reference(state, foe), _called_shots(state, one, foe)
        depth = max(shots, key=shots.__getitem__, default=1)
        return [
            Offer("t", f"called shot −{depth}", f"called-shot {target} {depth}"),
            Offer("g", "charge", f"charge {target}"),
            *[Offer("s", "two weapons", f"two-weapon {target}")] * bool(repertoire(one).pair),
            Offer("e", "grapple", f"grapple {target}"),
            Offer("i", "overbear", f"overbear {target}"),
        ]

    def keeps_back(self, one: Fighter) -> bool:
        attacks = one.sheet.attacks
        return bool(attacks) and (attacks[0].ranged or one.sheet.profession in ("wizard", "illusionist"))

    def open_fight(self, play: OrlandiaPlay, surprised: str) -> None:
        give(play, f"start surprised={surprised}" if surprised else "start")

    def spend_action(self, play: OrlandiaPlay, deed: str) -> None:
        spend(play, "seizes the chance", deed, cost=NORMAL)

    def snare(self, play: OrlandiaPlay, targets: Sequence[Id]) -> None:
        give(play, f"condition {tags(play, targets)} stunned 1")

    def check(self, play: OrlandiaPlay, who: Id, skill: str, shift: int) -> None:
        """The challenge level rises with the hero's own, as the places that they go to do."""
        level = play[who].sheet.rank - 2 + shift
        play.do(Command(play.system.verbs["check"], {"targets": (who,), "ability": SKILLS[skill], "cl": level}))

    def rest(self, play: OrlandiaPlay, heroes: Sequence[Id], *, long: bool) -> None:
        give(play, "rest" if long else "wait 60")
        super().rest(play, heroes, long=long)

    def pass_time(self, play: OrlandiaPlay, minutes: int) -> None:
        give(play, f"wait {minutes}")

    def revive(self, play: OrlandiaPlay, who: Id) -> None:
        if play[who].sheet.subdual:
            give(play, f"heal {tags(play, [who])} {play[who].sheet.subdual} subdual")
        if not play[who].fighting:
            super().revive(play, who)

    def improved(self, sheet: OrlandiaSheet, gear: str) -> OrlandiaSheet:
        return changed(sheet, magic=sheet.magic + 1) if gear == "weapon" else super().improved(sheet, gear)

    def promote(self, play: OrlandiaPlay, who: Id) -> None:
        sheet = play[who].sheet
        level, die = sheet.rank + 1, CLASSES.get(sheet.profession, CLASSES["cleric"]).hit_die
        gain = _hit_points_at(level, die, sheet.modifier("con"))
        raised = changed(sheet, level=level, hp=(sheet.hp or 0) + gain, max_hp=(sheet.max_hp or 0) + gain)
        if sheet.slots == _slots_at(sheet.rank):
            raised = changed(raised, slots=_slots_at(level))
        play.emit(Improved(who, raised, f"rises to level {level}, and gains {gain} hit points"))

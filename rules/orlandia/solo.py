"""What solo play needs to know about Orlandia."""

from collections.abc import Sequence

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.language.names import reference
from rules.core.solo_rules import MOST_CAUGHT, SKILLS, HitPointRules, Improved, give, tags
from rules.core.verbs import Command
from rules.core.views import Offer
from rules.orlandia.autopilot.options import repertoire
from rules.orlandia.autopilot.scoring import Matchup, staying_power
from rules.orlandia.mechanics.budget import spend
from rules.orlandia.state import CLASSES, DAMAGE_TYPES, NORMAL, Fighter, OrlandiaPlay, OrlandiaSheet, Scene, State

# Called shots deeper than this are not weighed.
_DEEPEST = 20
# Beyond this level a hero gains a few hit points, and no more dice.
_LAST_HIT_DIE = 10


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
    damage_types = DAMAGE_TYPES

    def endurance(self, one: Fighter) -> float:
        return staying_power(one)

    def harm(self, state: State, one: Fighter, foe: Fighter, rounds: int) -> Sequence[float]:
        best = max((Matchup(state, one, foe).each_round(), *_called_shots(state, one, foe).values()))
        return (best,) * MOST_CAUGHT

    def maneuvers(self, state: State, one: Fighter, foe: Fighter) -> Sequence[Offer]:
        target, shots = reference(state, foe), _called_shots(state, one, foe)
        depth = max(shots, key=shots.__getitem__, default=1)
        return [
            Offer("t", f"called shot −{depth}", f"called-shot {target} {depth}"),
            Offer("g", "charge", f"charge {target}"),
            Offer("s", "two weapons", f"two-weapon {target}"),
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
        level = play[who].sheet.rank - 3 + shift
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
        gain = max(1, die // 2 + 1 + sheet.modifier("con")) if level <= _LAST_HIT_DIE else die // 3
        raised = changed(sheet, level=level, hp=(sheet.hp or 0) + gain, max_hp=(sheet.max_hp or 0) + gain)
        play.emit(Improved(who, raised, f"rises to level {level}, and gains {gain} hit points"))

"""What solo play needs to know about Hippogryph."""

from collections.abc import Sequence

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.language.names import reference
from rules.core.solo_rules import MOST_CAUGHT, SKILLS, Improved, SoloRules
from rules.core.text import fold, quote
from rules.core.verbs import Command
from rules.core.views import Offer
from rules.hippogryph.autopilot import options, scoring
from rules.hippogryph.autopilot.choices import AUTO_DIFFICULTY, let_stand
from rules.hippogryph.mechanics import hero_points, rolls, turns
from rules.hippogryph.mechanics.damage import Scale, capacity
from rules.hippogryph.state import (
    OUT,
    SEVERITIES,
    TRACKS,
    Boxes,
    Fighter,
    HippogryphPlay,
    HippogryphSheet,
    Scene,
    State,
    camp,
)
from rules.solo.system_parts import give, tags

# What a hero point is worth, in stress.
_HERO_POINT = 1.0
_DIFFICULTY = 11
# Most of a hero's endurance is in complications, which a mishap or a cure should seldom reach.
_ENDURANCE_A_BOX = 2
_CAMP_HERO_POINTS = 3
_BEST_SKILL = 5
# The start of the name of the skill that does for each of a theme's, where it is not the same.
_SKILL_NAMES = {
    **dict.fromkeys(("arcana", "history", "nature", "religion", "medicine"), "lore"),
    **dict.fromkeys(("perception", "insight"), "notice"),
    "acrobatics": "athletics",
    "deception": "deceive",
    "intimidation": "provoke",
    "investigation": "investigate",
    "persuasion": "rapport",
    "sleight of hand": "burglary",
    "survival": "track",
}


class HippogryphSolo(SoloRules[HippogryphSheet, Scene]):
    edge, doubt, luck = -0.26, 0.02, 0.1
    toll = -0.2

    def endurance(self, one: Fighter) -> float:
        return 1 + capacity(one.sheet, "physical") + _HERO_POINT * one.sheet.hero_points

    def harm(self, state: State, one: Fighter, foe: Fighter, rounds: int) -> Sequence[float]:
        """Mental stress counts as the physical stress that would go as far towards taking the foe out."""
        scale, room = Scale.of(state), {track: 1 + capacity(foe.sheet, track) for track in TRACKS}
        best = max(
            scoring.of_attack(state, scale, one, each, foe) * room["physical"] / room[each.track]
            for each in options.attacks(one.sheet)
        )
        return (best,) * MOST_CAUGHT

    def toughened(self, sheet: HippogryphSheet, factor: float) -> HippogryphSheet:
        physical, mental = (Boxes(max(1, round((sheet.boxes(each).size + 1) * factor) - 1)) for each in TRACKS)
        return changed(sheet, physical=physical, mental=mental)

    def maneuvers(self, state: State, one: Fighter, foe: Fighter) -> Sequence[Offer]:
        name, using = options.ploy(one.sheet)
        roll = f"using={quote(','.join(using))} difficulty={AUTO_DIFFICULTY.of(state)}"
        return [Offer("g", name, f"advantage {quote(name)} on={reference(state, one)} {roll}")]

    def keeps_back(self, one: Fighter) -> bool:
        usual = options.attacks(one.sheet)[0]
        return usual.mental or not any(fold(each).startswith(("fight", "str")) for each in usual.traits)

    def open_fight(self, play: HippogryphPlay, surprised: str) -> None:
        """The other side goes first, with a free invoke."""
        if not surprised:
            super().open_fight(play, surprised)
            return
        first = next(one for one in play.state.present() if one.side != surprised and one.fighting)
        give(play, f'element "Caught unawares" {camp(first)}=1')
        give(play, f"start {tags(play, [first.id])}")

    def spend_action(self, play: HippogryphPlay, deed: str) -> None:
        if awaited := rolls.awaited(play.state):
            raise NotUnderstood(awaited)
        turns.spend_action(play)
        play.emit(Remarked(f"{play.actor.name}: {deed}"))

    def snare(self, play: HippogryphPlay, targets: Sequence[Id]) -> None:
        for who in targets:
            give(play, f"element Snared on={tags(play, [who])} brief party={1 + (len(targets) == 1)}")

    def check(self, play: HippogryphPlay, who: Id, skill: str, shift: int) -> None:
        trained = [each for each in play[who].sheet.skills if fold(each).startswith(_SKILL_NAMES.get(skill, skill))]
        arguments = {"difficulty": _DIFFICULTY + shift, "using": (SKILLS[skill], *trained[:1])}
        play.do(Command(play.system.verbs["overcome"], arguments, (who,)))
        let_stand(play)

    def hurt(self, play: HippogryphPlay, targets: Sequence[Id], amount: int, kind: str = "") -> None:
        stress = max(1, amount // _ENDURANCE_A_BOX)
        for who in targets:
            give(play, f"stress {tags(play, [who])} {stress} {'mental' * (kind in ('psychic', 'mental'))}")
            let_stand(play)

    def mend(self, play: HippogryphPlay, who: Id, amount: int) -> None:
        """Stress goes, and so does the lightest complication."""
        self._recover(play, who, [each for each in SEVERITIES if play[who].sheet.complication(each)][:1])

    def _recover(self, play: HippogryphPlay, who: Id, severities: Sequence[str]) -> None:
        sheet = play[who].sheet
        if sheet.physical.marked or sheet.mental.marked:
            cleared = changed(sheet, physical=Boxes(sheet.physical.size), mental=Boxes(sheet.mental.size))
            play.emit(Improved(who, cleared, "clears their stress"))
        for severity in filter(sheet.complication, severities):
            give(play, f"recover {tags(play, [who])} {severity}")

    def rest(self, play: HippogryphPlay, heroes: Sequence[Id], *, long: bool) -> None:
        for who in heroes:
            self._recover(play, who, list(SEVERITIES)[: None if long else 2])
            if long:
                self.provision(play, who)

    def abandon(self, play: HippogryphPlay, who: Id) -> None:
        play.emit(Improved(who, changed(play[who].sheet, status=OUT)))

    def provision(self, play: HippogryphPlay, who: Id) -> None:
        if (one := play[who]).hero and one.sheet.hero_points < _CAMP_HERO_POINTS:
            refreshed = changed(one.sheet, hero_points=_CAMP_HERO_POINTS)
            play.emit(Improved(who, refreshed, f"has {_CAMP_HERO_POINTS} hero points again"))

    def improved(self, sheet: HippogryphSheet, gear: str) -> HippogryphSheet:
        if gear == "weapon":
            attacks = tuple(changed(each, traits=(*each.traits, "+1")) for each in options.attacks(sheet))
            return changed(sheet, attacks=attacks)
        return changed(sheet, defence=(*sheet.defence, "+1"))

    def hearten(self, play: HippogryphPlay, who: Id) -> None:
        hero_points.award(play, who, 1, "for the treasure")

    def reach_milestone(self, play: HippogryphPlay, who: Id) -> None:
        """A hero's weakest skill rises by one."""
        skills = play[who].sheet.skills or {"Fight": 0}
        if skills[name := min(skills, key=skills.__getitem__)] < _BEST_SKILL:
            raised = changed(play[who].sheet, skills={**skills, name: skills[name] + 1})
            play.emit(Improved(who, raised, f"raises {name} to {skills[name] + 1:+}"))

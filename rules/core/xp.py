"""Experience: what the fallen are worth, sharing it among the heroes, and who has enough for a level."""

from collections.abc import Sequence

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import FOES, PARTY, AnyCombatant, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.language.kinds import Count, Several
from rules.core.options import ON_OFF, Option
from rules.core.play import AnyPlay
from rules.core.system import AnySystem
from rules.core.text import listed
from rules.core.verbs import verb
from rules.core.views import Tone

XP = Option("xp", "on", ON_OFF, "`end` shares the fallen foes' XP among the heroes.")


@frozen
class XpAwarded(PublicEvent):
    """`foes` are those for whom it was given."""

    tag = "xp-awarded"
    heroes: tuple[Id, ...]
    each: int
    foes: tuple[Id, ...] = ()

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        for who in self.heroes:
            state = state.with_sheet(who, changed(state[who].sheet, xp=state[who].sheet.xp + self.each))
        return changed(state, beaten=state.beaten.union(self.foes))

    def tell(self, voice: Voice) -> str:
        return f"{self.each:,} XP {'each ' * (len(self.heroes) > 1)}to {listed(map(voice.name, self.heroes))}"

    def tone(self) -> Tone:
        return "good"


@frozen
class XpAssumed(Event):
    """A hero's level shows that they had earned this much before anyone was counting."""

    tag = "xp-assumed"
    who: Id
    amount: int

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return state.with_sheet(self.who, changed(state[self.who].sheet, assumed_xp=self.amount))


@frozen
class LevelEarned(PublicEvent):
    tag = "level-earned"
    heroes: tuple[Id, ...]
    level: int

    def tell(self, voice: Voice) -> str:
        return f"{listed(map(voice.name, self.heroes))} can go up to level {self.level}"

    def tone(self) -> Tone:
        return "strong"


def _assumed(system: AnySystem, hero: AnyCombatant) -> int:
    least = system.xp_for_level(hero, system.level_of(hero) or 1) or 0
    return int(max(hero.sheet.assumed_xp, least - hero.sheet.xp))


def to_next_level(system: AnySystem, hero: AnyCombatant) -> int | None:
    """The XP that a hero still needs. None if their level is unknown, or there is no higher one."""
    level = system.level_of(hero)
    if level is None or (needed := system.xp_for_level(hero, level + 1)) is None:
        return None
    return int(max(0, needed - hero.sheet.xp - _assumed(system, hero)))


def can_level(system: AnySystem, one: AnyCombatant) -> bool:
    return one.hero and to_next_level(system, one) == 0


def earners(state: AnyEncounter) -> list[Id]:
    """The party's living heroes, on their feet or not."""
    return [one.id for one in state.present() if one.hero and one.side == PARTY and one.sheet.status != "dead"]


def award(play: AnyPlay, total: int, heroes: Sequence[Id], foes: Sequence[Id] = ()) -> None:
    """Share XP evenly, rounding down, and say who can level."""
    system = play.system
    for who in heroes:
        if (assumed := _assumed(system, play[who])) != play[who].sheet.assumed_xp:
            play.emit(XpAssumed(who, assumed))
    play.emit(XpAwarded(tuple(heroes), total // len(heroes), tuple(foes)))
    rising: dict[int, list[Id]] = {}
    for who in heroes:
        if can_level(system, play[who]):
            rising.setdefault((system.level_of(play[who]) or 0) + 1, []).append(who)
    for level, ready in rising.items():
        play.emit(LevelEarned(tuple(ready), level))


def the_fallen(state: AnyEncounter) -> list[AnyCombatant]:
    """The foes who are down and have not been counted, even if they were removed since."""
    foes = [one for one in (*state.present(), *map(state.__getitem__, state.reserved)) if one.side == FOES]
    return [one for one in foes if one.sheet.status != "up" and not one.waiting and one.id not in state.beaten]


def award_for(play: AnyPlay, foes: Sequence[AnyCombatant]) -> None:
    total = sum(map(play.system.xp_worth, foes))
    if total and XP.is_on(play.state) and (heroes := earners(play.state)):
        award(play, total, heroes, [one.id for one in foes])


@verb("xp", "Share XP among the heroes, or those named. With `each`, every one gets it all.")
def xp(play: AnyPlay, amount: Count, heroes: Several = (), *, each: bool = False) -> None:
    sharing = [who for who in heroes if play[who].hero] if heroes else earners(play.state)
    if not sharing:
        raise NotUnderstood("Only heroes earn XP. To say what a foe is worth: set WHO xp=N")
    award(play, amount * len(sharing) if each else amount, sharing)

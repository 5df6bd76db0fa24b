"""A fight's harm as blows: one for each attack, spell or ability, however many it caught."""

from collections import Counter

from attrs import define, field

from rules.core.encounter import Id
from rules.core.events import Tested
from rules.core.turns import RoundBegan, TurnBegan
from tracker.views.frames import Frames
from tracker.views.overview import Fight


@define
class Blow:
    frame: int
    round: int
    source: Id | None
    # The weapon, spell or ability, where one was named.
    means: str = ""
    critical: bool = False
    harm: Counter[Id] = field(factory=Counter)
    felled: list[Id] = field(factory=list)

    @property
    def total(self) -> int:
        return self.harm.total()


def blows_of(reel: Frames, fight: Fight) -> list[Blow]:
    blows: list[Blow] = []
    # A roll may be left open, so what each combatant last tried holds from step to step until the turn passes.
    tried: dict[Id | None, tuple[str, bool]] = {}
    round_ = 0
    for index in range(fight.first, fight.last + 1):
        blow = None
        for event in reel.frames[index].events:
            round_ += isinstance(event, RoundBegan)
            if isinstance(event, TurnBegan) or event.cue:
                blow, tried = None, tried if event.cue else {}
            elif isinstance(event, Tested) and event.attack:
                blow, tried[event.who] = None, (_weapon(event), event.outcome == "critical")
            elif used := event.means():
                blow, tried[used[0]] = None, (used[1], False)
            if (harm := event.harm()) and harm.amount < 0:
                # A blow was taken back, as by a Shield spell.
                for earlier in [each for each in blows if each.harm[harm.target]][-1:]:
                    earlier.harm -= Counter({harm.target: -harm.amount})
            elif harm and harm.amount:
                if blow is None or blow.source != harm.source:
                    blows.append(blow := Blow(index, round_, harm.source, *tried.pop(harm.source, ("", False))))
                blow.harm[harm.target] += harm.amount
    for fall in fight.falls:
        for blow in [each for each in blows if each.frame == fall.frame and each.harm[fall.who]][-1:]:
            blow.felled.append(fall.who)
    return [blow for blow in blows if blow.total]


def _weapon(test: Tested) -> str:
    """A purpose begins with the weapon, as in "Scimitar (advantage)"."""
    return test.purpose.partition(" (")[0].partition(" with ")[0]

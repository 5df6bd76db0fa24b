"""The hook through which a system tells solo play how strong its creatures are, and how a delve's scenes work."""

from collections.abc import Mapping, Sequence
from typing import Generic

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import D20
from rules.core.encounter import AnyEncounter, C, Combatant, Encounter, Id, S, Sheet
from rules.core.events import Event, Tested, Voice
from rules.core.play import Play
from rules.core.verbs import Command
from rules.core.views import Offer, Tone

# The most foes that one blow is counted on to catch.
MOST_CAUGHT = 4

# The skills that a theme may call for, and the ability of each.
SKILLS = {
    "athletics": "str",
    **dict.fromkeys(("acrobatics", "sleight of hand", "stealth"), "dex"),
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion"), "int"),
    **dict.fromkeys(("insight", "medicine", "perception", "survival"), "wis"),
    **dict.fromkeys(("deception", "intimidation", "persuasion"), "cha"),
}
_PLAIN_DIFFICULTY = 9


@frozen
class Improved(Event):
    """A sheet as gear, a level or a rest has left it. `news` follows the hero's name in the log."""

    tag = "improved"
    who: Id
    sheet: Sheet
    news: str = ""

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return state.with_sheet(self.who, self.sheet)

    def tell(self, voice: Voice) -> str:
        return self.news and f"{voice.name(self.who)} {self.news}"

    def tone(self) -> Tone:
        return "good"


class SoloRules(Generic[S, C]):
    """The defaults suit any system, and take every creature to be as strong as every other."""

    # How a ratio of strengths becomes a chance to win. `python -m tests.bench.strength` fits all three.
    # The party's edge that the measure does not see, as the logarithm of a ratio.
    edge = 0.0
    # The variance of that logarithm: what the measure gets wrong, and the luck of a single turn.
    doubt = 0.1
    luck = 1.0
    # The extra margin, in standard deviations, that a party needs in a delve, for what its fights wear away.
    toll = 0.0

    # Strength.

    def endurance(self, one: Combatant[S]) -> float:
        """The harm that would bring it down."""
        return 3

    def harm(self, state: Encounter[S, C], one: Combatant[S], foe: Combatant[S], rounds: int) -> Sequence[float]:
        """What it can expect to do in a round, to 1 such foe and up to MOST_CAUGHT, if it must last this long."""
        return (1,) * MOST_CAUGHT

    def toughened(self, sheet: S, factor: float) -> S:
        """A fresh creature's sheet, with about this many times the endurance."""
        return sheet

    def recruits(self, level: int) -> Mapping[str, str]:
        """By class, the keys of `pc` that make a whole hero of this level."""
        return {}

    # Playing a fight.

    def maneuvers(self, state: Encounter[S, C], one: Combatant[S], foe: Combatant[S]) -> Sequence[Offer]:
        """Whole commands worth showing beside the plain attacks. Any that the rules refuse is left out."""
        return ()

    def owed(self, one: Combatant[S]) -> Command | None:
        """A roll without which its turn cannot end, such as a death save. With no GM, `next` makes it."""
        return None

    def keeps_back(self, one: Combatant[S]) -> bool:
        """Whether it begins behind its friends, as an archer would."""
        return False

    def open_fight(self, play: Play[S, C], surprised: str) -> None:
        """Begin a fight, in which the side that is named, if any, is at a loss."""
        openings = play.system.tactics.openings(play.state) or [Command(play.system.verbs["start"])]
        play.do(openings[play.dice.face(len(openings)) - 1 if len(openings) > 1 else 0])

    def spend_action(self, play: Play[S, C], deed: str) -> None:
        """Pay for using a zone's feature."""

    def snare(self, play: Play[S, C], targets: Sequence[Id]) -> None:
        """Hamper them for a round or two."""

    # Between fights. An `amount` is in the units of `endurance`.

    def check(self, play: Play[S, C], who: Id, skill: str, shift: int) -> None:
        """Roll one of SKILLS against a middling difficulty plus `shift`, and settle it."""
        roll, against = play.roll(D20, who, skill), _PLAIN_DIFFICULTY + shift
        play.emit(Tested(who, skill, roll, against, "success" if roll.total >= against else "failure"))

    def hurt(self, play: Play[S, C], targets: Sequence[Id], amount: int, kind: str = "") -> None:
        """`kind` is a theme's word for the harm, which the system may not know."""

    def mend(self, play: Play[S, C], who: Id, amount: int) -> None:
        """Undo about this much harm."""

    def rest(self, play: Play[S, C], heroes: Sequence[Id], *, long: bool) -> None:
        for who in heroes:
            whole = self.endurance(changed(play[who], sheet=play.system.sheet_format().rested(play[who].sheet)))
            if (missing := whole - self.endurance(play[who])) >= 1:
                self.mend(play, who, round(missing if long else min(missing, max(1, whole / 3))))

    def pass_time(self, play: Play[S, C], minutes: int) -> None:
        """Move the system's own clock, if it has one."""

    def revive(self, play: Play[S, C], who: Id) -> None:
        """Put a fallen hero back on their feet, only just."""
        play.emit(Improved(who, changed(play[who].sheet, status="up"), "comes round"))

    def abandon(self, play: Play[S, C], who: Id) -> None:
        """A fallen hero is left behind, for good."""
        play.emit(Improved(who, changed(play[who].sheet, status="dead")))

    def provision(self, play: Play[S, C], who: Id) -> None:
        """Begin counting whatever a hero can run out of."""

    def improved(self, sheet: S, gear: str) -> S:
        """With one more to its attacks for a "weapon", or to its defence for "armour"."""
        return sheet

    def promote(self, play: Play[S, C], who: Id) -> None:
        """Take a hero who has the XP up a level."""

    def hearten(self, play: Play[S, C], who: Id) -> None:
        """What finding coin gives a hero, in a system with no XP."""

    def reach_milestone(self, play: Play[S, C], who: Id) -> None:
        """What winning a delve gives a hero, in a system with no XP."""

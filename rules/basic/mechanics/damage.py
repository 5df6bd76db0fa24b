"""Damage and healing. At 0 hit points a hero is down, and anyone else is dead."""

from attrs import frozen

from rules.basic.state import DEAD, DOWN, UP, BasicPlay, State
from rules.core.copying import changed
from rules.core.dice import Roll
from rules.core.encounter import Id
from rules.core.events import Event, Harm, Voice
from rules.core.features import harm
from rules.core.features.harm import Blow
from rules.core.features.rolls import plus
from rules.core.text import fold
from rules.core.views import Tone


@frozen
class _HitPointsChanged(Event):
    who: Id
    roll: Roll
    # The sheet's figures afterwards.
    hp: int | None
    taken: int
    status: str

    def apply(self, state: State) -> State:
        sheet = changed(state[self.who].sheet, hp=self.hp, taken=self.taken, status=self.status)
        return state.with_sheet(self.who, sheet)

    def _outcome(self, voice: Voice, *, figures: bool) -> str:
        left = f": {self.taken} taken" if self.hp is None else f": {self.hp} hp left"
        change = "" if self.status == voice.before[self.who].sheet.status else f", and is {self.status}"
        return left + change if figures else change


@frozen
class Damaged(_HitPointsChanged):
    tag = "damaged"
    type: str = ""
    by: Id | None = None

    def tell(self, voice: Voice) -> str:
        return self._takes(voice, str(self.roll)) + self._outcome(voice, figures=True)

    def announce(self, voice: Voice) -> str:
        return self._takes(voice, str(self.roll.total)) + self._outcome(voice, figures=voice.is_open(self.who))

    def _takes(self, voice: Voice, amount: str) -> str:
        return " ".join(filter(None, (voice.name(self.who), "takes", amount, self.type, "damage")))

    def tone(self) -> Tone:
        return "bad"

    def harm(self) -> Harm:
        return Harm(self.who, max(0, self.roll.total), self.by)


@frozen
class Healed(_HitPointsChanged):
    tag = "healed"

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} heals {self.roll}{self._outcome(voice, figures=True)}"

    def announce(self, voice: Voice) -> str:
        if voice.is_open(self.who):
            return self.tell(voice)
        return f"{voice.name(self.who)} is healed{self._outcome(voice, figures=False)}"

    def tone(self) -> Tone:
        return "good"


def status_at(hp: int | None, *, hero: bool) -> str:
    return UP if hp is None or hp > 0 else DOWN if hero else DEAD


def hurt(play: BasicPlay, who: Id, roll: Roll, *, type_: str = "", by: Id | None = None) -> None:
    """Take a roll's total from someone's hit points, or count it up if those are not known."""
    deal(play, Blow(who, max(0, roll.total), fold(type_), by), roll, type_)


def deal(play: BasicPlay, blow: Blow, roll: Roll, label: str = "") -> int:
    """Gives what was dealt. The `roll` and the `label` are for the log."""

    def wound(through: Blow) -> None:
        one, amount = play[blow.who], through.amount
        sheet, shown = one.sheet, roll if amount == blow.amount else plus(roll, [("by effects", amount - roll.total)])
        hp, taken = (None, sheet.taken + amount) if sheet.hp is None else (max(0, sheet.hp - amount), 0)
        status = status_at(hp, hero=one.hero) if sheet.status == UP else sheet.status
        damaged = Damaged(one.id, shown, hp, taken, status, label, blow.source)
        if status == sheet.status or not harm.last_stand(play, through, changed(damaged, status=UP)):
            play.emit(damaged)
        elif play[one.id].sheet.status == UP and not play[one.id].sheet.hp:
            play.emit(harm.Fell(one.id, status, hp))

    return harm.suffer(play, blow, wound)


def restore(play: BasicPlay, who: Id, roll: Roll) -> None:
    """Give back hit points, up to the maximum. Any at all put the fallen back on their feet."""
    sheet, amount = play[who].sheet, max(0, roll.total)
    hp = None if sheet.hp is None or sheet.max_hp is None else min(sheet.max_hp, max(0, sheet.hp) + amount)
    play.emit(Healed(who, roll, hp, max(0, sheet.taken - amount), UP if amount else sheet.status))

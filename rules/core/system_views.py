"""The part of a `System` that the screens call: plain data for the panes."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic

from rules.core.encounter import C, Combatant, Encounter, Id, S
from rules.core.verbs import Verb
from rules.core.views import Health, Line, Offer, Panel


class SystemViews(ABC, Generic[S, C]):
    @abstractmethod
    def health(self, combatant: Combatant[S]) -> Health: ...

    def rank(self, state: Encounter[S, C], combatant: Combatant[S]) -> str:
        """Up to four characters that say where a combatant stands in the order."""
        return "" if combatant.initiative is None else str(combatant.initiative)

    def armour(self, state: Encounter[S, C], combatant: Combatant[S]) -> int | None:
        """Its armour class as it stands, if the system has such a number and it is known."""
        return None

    def fellows(self, state: Encounter[S, C]) -> Sequence[Combatant[S]]:
        """The like monsters who may act together now, the one who is up included."""
        return ()

    def marks(self, state: Encounter[S, C], combatant: Combatant[S]) -> Line:
        """What follows health in the Initiative pane. Conditions are added after it."""
        return [] if combatant.sheet.status == "up" else [(combatant.sheet.status, "bad")]

    def public_marks(self, state: Encounter[S, C], combatant: Combatant[S]) -> Line:
        """The marks of a foe that the players may see, beside its conditions. None by default, so none can leak."""
        return ()

    @abstractmethod
    def sheet_lines(self, state: Encounter[S, C], combatant: Combatant[S]) -> Sequence[Line]:
        """The Combatant pane, with what matters most first: it may have only ten lines of 38 columns."""

    @abstractmethod
    def budget_lines(self, state: Encounter[S, C], combatant: Combatant[S]) -> Sequence[Line]:
        """What is left to spend. The pane lists the actions that it can buy underneath."""

    @abstractmethod
    def can_afford(self, state: Encounter[S, C], combatant: Combatant[S], action: Verb) -> bool: ...

    def by_cost(self, state: Encounter[S, C], combatant: Combatant[S], actions: Sequence[Verb]) -> dict[str, list[str]]:
        """The budget pane's lists: each cost, and the words for those of these actions that it buys."""
        lists: dict[str, list[str]] = {}
        for action in actions:
            lists.setdefault(action.cost, []).append(action.name)
        return lists

    def shortcuts(self, state: Encounter[S, C], combatant: Combatant[S]) -> Sequence[Offer]:
        """The combatant's numbered abilities, on the `SHORTCUT_KEYS`."""
        return ()

    def offers(self, state: Encounter[S, C]) -> Sequence[Offer]:
        """Choices and reminders that apply just now. Their keys, "enter" among them, come before all others."""
        return ()

    def offers_to(self, state: Encounter[S, C], who: Id) -> Sequence[Offer]:
        """A hero's own, for their phone. Override it if some wait their turn for a key."""
        return [offer for offer in self.offers(state) if offer.who == who]

    def party_figures(self, state: Encounter[S, C], hero: Combatant[S]) -> Mapping[str, str]:
        """A hero's row of the party view, by heading. A figure that is not known is empty."""
        armour = self.armour(state, hero)
        return {"Health": self.health(hero).figures, "AC": "" if armour is None else str(armour)}

    def party_notes(self, hero: Combatant[S]) -> Sequence[str]:
        """What stands under that row."""
        return ()

    def panels(self, state: Encounter[S, C]) -> Sequence[Panel]:
        return ()

    def appraisal(self, state: Encounter[S, C]) -> Sequence[Line]:
        """How hard the foes are for the party, if the system has a measure of that."""
        return ()

    def clock(self, state: Encounter[S, C]) -> str:
        """Game time, for the header."""
        return ""

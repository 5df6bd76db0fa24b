"""The phones' side of a live game: who holds which hero, and what they have proposed.

All of it runs on the screen's thread. The server sees only snapshots.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

from attrs import define, frozen

from rules.core.encounter import Id
from rules.core.errors import NotUnderstood, Question, Refusal
from rules.core.game import Game
from rules.core.options import TRUST_PHONES
from rules.core.text import quote
from rules.core.timeline import Step
from saves.errors import SaveError
from saves.live_game import LiveGame, Order
from tracker.share.forms import Declined, Values
from tracker.share.hero import HeroView, heroes, objection
from tracker.views.public import PublicView, public_view

# The random name in a browser's cookie.
Phone = str
MOVED_ON = "The fight has moved on, so that was not done"
DROPPED = "The GM did not take that"
_ROLL = re.compile(r"-?\d{1,3}", re.ASCII)


@frozen
class Seat:
    """A hero, as the phone that holds them stands with the GM."""

    hero: Id
    # Goes up with each thing sent or asked, so that a second copy of a request is known for one.
    serial: int
    question: Question | None
    proposal: str
    # Whether the proposal can still be taken back.
    withdrawable: bool
    notice: str

    def stamp(self, public: PublicView) -> str:
        """What a request must carry to count."""
        return f"{self.serial} {public.moment} {public.up}"


@frozen
class Snapshot:
    game: Game
    seats: Mapping[Phone, Seat]


@define(eq=False)
class Proposal:
    hero: Id
    order: Order
    summary: str
    targets: tuple[Id, ...]
    answers_an_offer: bool
    # Even where phones are trusted.
    needs_the_gm: bool
    # How many records the game had when it was given, once it has been.
    given_at: int | None = None
    # Its circumstances when it was made. It is overtaken once they change.
    made_in: tuple[Any, ...] = ()

    def circumstances(self, game: Game) -> tuple[Any, ...]:
        """The turn, the hero and the targets. An offer also hangs on what has just happened."""
        state, hero = game.state, game.state.combatants.get(self.hero)
        budget = hero and game.system.budget_lines(state, hero)
        offered = self.answers_an_offer and (state.scene, game.system.offers_to(state, self.hero))
        return state.fight, state.round, state.active, hero, budget, offered, *map(state.combatants.get, self.targets)


def _first(values: Values, name: str) -> str:
    return next(iter(values.get(name, ())), "")


class Host:
    """It calls `changed` whenever a new snapshot is due, and `failed` with what went wrong for the GM to read."""

    def __init__(
        self, save: LiveGame, changed: Callable[[], object], failed: Callable[[Order, Refusal | SaveError], object]
    ) -> None:
        self._save = save
        self._game = save.game
        self._changed = changed
        self._failed = failed
        self.holders: dict[Id, Phone] = {}
        # Oldest first, and one at most for each hero.
        self.proposals: list[Proposal] = []
        self._serials: Counter[Id] = Counter()
        self._questions: dict[Id, Question | None] = {}
        # What became of each hero's last proposal, until the next step.
        self._notices: dict[Id, str] = {}
        self._records_seen = len(self._game.timeline.records)
        self.close = save.listen(self._catch_up)

    def snapshot(self) -> Snapshot:
        game = copy(self._game)
        game.timeline = game.timeline.snapshot()
        return Snapshot(game, {phone: self._seat(hero) for hero, phone in self.holders.items()})

    def _seat(self, hero: Id) -> Seat:
        proposal = self._proposal_of(hero)
        return Seat(
            hero,
            self._serials[hero],
            self._questions.get(hero),
            proposal.summary if proposal else "",
            proposal is not None and proposal.given_at is None,
            self._notices.get(hero, ""),
        )

    def _proposal_of(self, hero: Id) -> Proposal | None:
        return next((each for each in self.proposals if each.hero == hero), None)

    def _asking(self, hero: Id) -> Order | None:
        return next((order for order in self._save.pending if hero in order.awaited), None)

    def _catch_up(self) -> None:
        state, records = self._game.state, self._game.timeline.records
        self.holders = {hero: phone for hero, phone in self.holders.items() if hero in state.combatants}
        if len(records) != self._records_seen:
            self._records_seen, self._notices = len(records), {}
        for each in list(self.proposals):
            if each.given_at is None:
                if each.made_in != each.circumstances(self._game):
                    self._finish(each, MOVED_ON)
            elif each.order not in self._save.pending:
                since = records[each.given_at :]
                done = any(isinstance(step, Step) and step.command == each.order.text for step in since)
                self._finish(each, "" if done else MOVED_ON if since else DROPPED)
        for hero in self.holders:
            question = order.question if (order := self._asking(hero)) else None
            self._serials[hero] += question is not self._questions.get(hero)
            self._questions[hero] = question
        self._changed()

    def _finish(self, proposal: Proposal, notice: str) -> None:
        self.proposals.remove(proposal)
        self._notices[proposal.hero] = notice

    # What the GM does.

    def take(self, proposal: Proposal, give: Callable[[Order], object]) -> None:
        proposal.given_at = len(self._game.timeline.records)
        try:
            give(proposal.order)
        finally:
            self._catch_up()

    def drop(self, proposal: Proposal, notice: str = DROPPED) -> None:
        self._finish(proposal, notice)
        self._save.withdraw(proposal.order)
        self._catch_up()

    def release(self, hero: Id) -> None:
        del self.holders[hero]
        if proposal := self._proposal_of(hero):
            self.drop(proposal, "")
        self._catch_up()

    @property
    def trusted(self) -> Proposal | None:
        """The next proposal that may go through unasked. None does while a question stands, which it would void."""
        if self._save.pending or not TRUST_PHONES.is_on(self._game.state):
            return None
        return next((each for each in self.proposals if not each.needs_the_gm), None)

    def let_through(self) -> None:
        while proposal := self.trusted:
            self.take(proposal, self._give)

    def _give(self, order: Order) -> None:
        try:
            self._save.give(order)
        except (Refusal, SaveError) as error:
            self._failed(order, error)

    # What a phone does.

    def receive(self, phone: Phone, values: Values) -> None:
        """Act on a request, or raise `Declined`."""
        held = next((one.id for one in heroes(self._game.state) if self.holders.get(one.id) == phone), None)
        request = _first(values, "do")
        if request == "claim":
            self._claim(phone, _first(values, "hero"))
        elif held is None:
            raise Declined("Choose your hero first")
        elif request == "leave":
            self.release(held)
        else:
            public = public_view(self._game)
            if _first(values, "stamp") != self._seat(held).stamp(public):
                raise Declined("That was sent already, or the fight has moved on")
            if request in ("total", "face", "roll"):
                self._answer(held, request, _first(values, "number").strip())
            elif request == "withdraw":
                self._withdraw(held)
            else:
                self._propose(HeroView(self._game, public, held), request, values)
            self._serials[held] += 1
        self._catch_up()

    def _claim(self, phone: Phone, name: str) -> None:
        hero = next((one.id for one in heroes(self._game.state) if one.name == name), None)
        if hero is None:
            raise Declined("Choose from the heroes who are shown")
        if self.holders.get(hero, phone) != phone:
            raise Declined(f"Another phone has {name}. The GM can release them")
        for other in [other for other, holder in self.holders.items() if holder == phone and other != hero]:
            self.release(other)
        self.holders[hero] = phone

    def _answer(self, hero: Id, request: str, number: str) -> None:
        if (order := self._asking(hero)) is None:
            raise Declined(MOVED_ON)
        if request != "roll" and not _ROLL.fullmatch(number):
            raise Declined("Type a whole number")
        try:
            self._save.answer_for(order, hero, {"total": number, "face": f"@{number}", "roll": ""}[request])
        except NotUnderstood:
            # Its own words may be about any part of the GM's command.
            raise Declined("That will not do for this roll. Send the total") from None
        except (Refusal, SaveError) as error:
            self._failed(order, error)

    def _withdraw(self, hero: Id) -> None:
        # Once it is under way, a question about damage shows a hit, and taking it back would be a free guess at an AC.
        if (proposal := self._proposal_of(hero)) is None or proposal.given_at is not None:
            raise Declined("It is too late to take that back")
        self.drop(proposal, "")

    def _propose(self, view: HeroView, request: str, values: Values) -> None:
        state, hero = self._game.state, view.hero
        group, _, label = request.partition(":")
        form = view.forms.get(group, {}).get(label)
        # A hero is still shown as up while a hidden creature takes its turn.
        if form is None or (group != "offers" and state.active != hero.id):
            raise Declined(MOVED_ON)
        if self._proposal_of(hero.id):
            raise Declined("Your last one is still with the GM")
        filled = form.fill(values, view.scope)
        text = f"{quote(hero.name)}: {filled.command}"
        # A player's own words may be a guess at a secret, so the answer to them is always to wait for the GM.
        refused = not filled.worded and bool(objection(self._game, text))
        if refused and (why := view.objection(text)):
            raise Declined(why)
        proposal = Proposal(
            hero.id, Order(text), filled.summary, filled.targets, group == "offers", refused or filled.worded
        )
        proposal.made_in = proposal.circumstances(self._game)
        self.proposals.append(proposal)
        self._notices.pop(hero.id, None)

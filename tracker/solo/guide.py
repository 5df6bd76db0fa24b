"""Solo mode's own block: the target, the keys that attack it with their odds, and how the fight ended."""

from collections.abc import Sequence
from contextlib import suppress

from rules.core.autopilot.loop import sides_left, unbeaten
from rules.core.encounter import PARTY, AnyCombatant, AnyEncounter, Id, in_tag_order
from rules.core.errors import AgainstRules, Refusal
from rules.core.game import Game
from rules.core.language.names import reference
from rules.core.odds.preview import Preview
from rules.core.text import listed, shorten
from rules.core.views import Offer
from rules.core.zones import steps_between
from rules.solo.targeting import PLAIN_ATTACK, PLAIN_KEYS, Aim, aim, steps_for, things_to_use
from tracker.fight.keymap import Keymap
from tracker.panes.layout import Aside, Block
from tracker.solo import target_pane
from tracker.solo.target_pane import Option

_BETWEEN_WORK = 0.005


class Guide(Aside):
    def __init__(self, game: Game, keymap: Keymap) -> None:
        self._game = game
        self._keymap = keymap
        self._marked: Id | None = None
        self._ticks = 0
        # The moment and target that the attacks were listed for, and each one's key, label and odds.
        self._listed: tuple[AnyEncounter, Id] | None = None
        self._attacks: list[Option] = []
        # The keys that have no odds, with their labels.
        self._others: list[tuple[str, str]] = []

    # Where the fight stands.

    @property
    def fighting(self) -> bool:
        return bool(self._game.state.round) and len(sides_left(self._game.system, self._game.state)) > 1

    @property
    def _decider(self) -> AnyCombatant | None:
        choices = self._game.system.choices(self._game.state) if self.fighting else None
        return self._game.state[choices.who] if choices else None

    @property
    def waiting_on_foes(self) -> bool:
        return bool((decider := self._decider) and decider.auto)

    @property
    def is_players_turn(self) -> bool:
        return bool((decider := self._decider) and decider.id == self._game.state.active and not decider.auto)

    # The target.

    def _foes(self) -> list[AnyCombatant]:
        return in_tag_order(one for one in unbeaten(self._game.system, self._game.state) if one.side != PARTY)

    @property
    def target(self) -> AnyCombatant | None:
        """The foe that was marked, and failing that the most hurt of the nearest."""
        state, health = self._game.state, self._game.system.health

        def appeal(foe: AnyCombatant) -> tuple[bool, float, float]:
            steps = state.active and steps_between(state, state[state.active], foe)
            return foe.id != self._marked, steps or 0, health(foe).share or 1

        return min(self._foes(), key=appeal, default=None)

    def aim_at(self, one: AnyCombatant) -> None:
        if one.side != PARTY and one.id != self._game.state.active:
            self._marked = one.id

    def move_target(self, by: int) -> None:
        if target := self.target:
            foes = [foe.id for foe in self._foes()]
            self._marked = foes[(foes.index(target.id) + by) % len(foes)]

    # The attacks.

    def openings(self) -> dict[tuple[str, str], str]:
        """By key and label, the half-typed commands that might be attacks."""
        system, state = self._game.system, self._game.state
        if state.active is None or state[state.active].side != PARTY:
            return {}
        own = system.shortcuts(state, state[state.active])
        numbered = {(each.key, each.label): each.command for each in own if not each.ready}
        return {(self._keymap.key_for("attack"), "attack"): PLAIN_ATTACK} | numbered

    def maneuvers(self) -> dict[str, Offer]:
        """By key, the system's other ways at the target, and then whatever the place and the loot allow."""
        system, state, target = self._game.system, self._game.state, self.target
        if target is None or not self.is_players_turn or state.active is None:
            return {}
        one = state[state.active]
        # An offer that is open just now keeps its key.
        taken = {offer.key for offer in system.offers(state)}
        own = (*system.solo.maneuvers(state, one, target), *things_to_use(system, state, one), *steps_for(state, one))
        return {offer.key: offer for offer in own if offer.key not in taken}

    def aimed(self, opening: str) -> Aim | None:
        """The attack that a half-typed command makes on the target, and on others if it has an area."""
        target = self.target
        return aim(self._game, opening, sorted(self._foes(), key=lambda foe: foe is not target)) if target else None

    def refusal(self, opening: str) -> str:
        """The rule that stops this attack on the target, if any does."""
        try:
            if target := self.target:
                Preview(self._game, opening + reference(self._game.state, target))
        except Refusal as refusal:
            return str(refusal) if isinstance(refusal, AgainstRules) else ""
        return ""

    def _list_attacks(self, target: AnyCombatant) -> None:
        if self._listed and self._listed[0] is self._game.state and self._listed[1] == target.id:
            return
        self._listed = self._game.state, target.id
        # `attack` is usually one of the numbered attacks, and then shares its line.
        by_roll: dict[str, Option] = {}
        for (key, label), opening in self.openings().items():
            if aimed := self.aimed(opening):
                odds, marks = Preview(aimed.game, aimed.command), "»" * bool(aimed.step) + "!" * aimed.catches_friends
                twin = by_roll.get(roll := " ".join(odds.lines))
                if twin and twin.label.endswith("attack"):
                    by_roll[roll] = Option(f"{twin.keys} {key}", marks + label, odds)
                else:
                    by_roll[roll + key * bool(twin)] = Option(key, marks + label, odds)
        self._attacks, self._others = list(by_roll.values()), []
        for key, offer in self.maneuvers().items():
            with suppress(Refusal):
                odds = Preview(self._game, offer.command)
                if key in PLAIN_KEYS:
                    self._others.append((key, offer.label))
                else:
                    self._attacks.append(Option(key, offer.label, odds))

    # Timed work.

    @property
    def interval(self) -> float | None:
        return _BETWEEN_WORK if any(each.odds.busy for each in self._attacks) else None

    def tick(self) -> bool:
        # Each attack takes a turn, so that a long count does not hold up the short ones.
        busy = [each.odds for each in self._attacks if each.odds.busy]
        self._ticks += 1
        odds = busy[self._ticks % len(busy)]
        before = odds.lines
        odds.work()
        return odds.lines != before

    # Drawing.

    def blocks(self) -> Sequence[Block]:
        state, target, decider = self._game.state, self.target, self._decider
        if target and self.is_players_turn:
            self._list_attacks(target)
            return self._turn(target)
        self._listed, self._attacks = None, []
        if decider and decider.auto:
            carry_on = [("⏎ ", "accent"), ("carry on", "plain")]
            return [Block(f"{decider.name} pauses: you may react", [carry_on], urgent=True)]
        return [] if self.fighting else [self._result(state)]

    def _turn(self, target: AnyCombatant) -> list[Block]:
        # The system's own prompt, such as an open roll, comes first and needs the room.
        if any(panel.urgent for panel in self._game.system.panels(self._game.state)):
            return []
        state, next_ = self._game.state, self._keymap.key_for("next")
        if state.active is not None and self._game.system.solo.owed(state[state.active]):
            roll = [(f"{next_} ", "accent"), ("roll to hold on, and end the turn", "plain")]
            return [Block(f"{state[state.active].name} is down", [roll], urgent=True)]
        others = [*self._others, *[(next_, "end turn")] * (not self._attacks)]
        title = f"Target · {shorten(target.name, 16)} ({target.tag})" + " · tab" * (len(self._foes()) > 1)
        return [Block(title, target_pane.lines(self._game, self._attacks, others), urgent=True)]

    def _result(self, state: AnyEncounter) -> Block:
        if not state.round:
            return Block("Solo", [[("No fight is under way.", "plain")]], urgent=True)
        party = listed(one.name for one in state.present() if one.side == PARTY)
        if sides_left(self._game.system, state) == {PARTY}:
            return Block("Victory", [[(f"{party} won in round {state.round}.", "good")]], urgent=True)
        return Block("Defeat", [[(f"{party} lost in round {state.round}.", "bad")]], urgent=True)

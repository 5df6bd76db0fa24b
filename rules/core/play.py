"""A command being decided: the working state, the dice, and the events so far."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

from rules.core.copying import shared
from rules.core.dice import MOST_DICE, Bonus, Dice, Roll, sum_of
from rules.core.dice_sources import SeededDice, check_face
from rules.core.encounter import C, Combatant, Encounter, Id, S
from rules.core.errors import AgainstRules, NotUnderstood, Question
from rules.core.events import Event, Overruled
from rules.core.language.kinds import Scope, read_whole
from rules.core.library.creature_store import CreatureStore
from rules.core.options import PLAYERS_ROLL
from rules.core.text import listed, plural
from rules.core.verbs import Command

if TYPE_CHECKING:
    from rules.core.system import System


class Answers:
    """What the table has said so far. With `can_ask`, a missing answer raises a `Question`."""

    def __init__(self, given: Mapping[str, str] | None = None, *, can_ask: bool = False) -> None:
        self.given = given or {}
        self.can_ask = can_ask
        self.used: dict[str, str] = {}
        self._times_asked: Counter[str] = Counter()

    def to(self, topic: str, prompt: str, hint: str, who: tuple[Id, ...]) -> str | None:
        # Filed by topic and not by position, so that answers still fit when a command is amended.
        self._times_asked[topic] += 1
        key = f"{topic} #{self._times_asked[topic]}"
        if key in self.given:
            self.used[key] = self.given[key]
            return self.given[key].strip()
        if self.can_ask:
            raise Question(key, prompt, hint, who)
        return None


class Play(Generic[S, C]):
    """Handlers read `state`, `roll` dice, and `emit` events. Each event is folded into `state` at once."""

    command: Command
    # Those whom the autopilot is playing, who are never asked to roll.
    piloted: frozenset[Id] = frozenset()
    # False in a simulation in which nobody can react, so that no event is needed only to be read.
    witnessed = True
    # While a trigger is being carried out: all that has fired since the first, and how many are under way.
    cascade: set[object] | None = None
    depth = 0

    def __init__(
        self,
        system: "System[S, C]",
        state: Encounter[S, C],
        dice: SeededDice,
        store: CreatureStore | None = None,
        answers: Answers | None = None,
    ) -> None:
        self.system = system
        self.state = state
        self.dice = dice
        self.store = store or CreatureStore()
        self.answers = answers
        self.events: list[Event] = []
        # Triggers that wait for the command to have had its own dice.
        self.waiting: list[Callable[[], None]] = []
        # The reply's `result`, if it is not simply the actor's last roll against a number.
        self.result: dict[str, Any] | None = None
        # Whoever was named before the colon and is acting now.
        self.named: Id | None = None

    def do(self, command: Command) -> None:
        """Decide a command, once for each of its actors. A handler may call this to run others in its own step."""
        system, outer, named = self.system, getattr(self, "command", command), self.named
        self.command = command
        alone = (command.actors[0] if command.actors else None, command.arguments)
        for who, arguments in system.each_actor(self) if len(command.actors) > 1 else (alone,):
            self.named = who
            system.permit(self)
            command.verb.handler(self, **arguments)
            system.settle(self)
        if self.waiting:
            self.catch_up()
        self.command, self.named = outer, named

    def catch_up(self) -> None:
        """Carry out the triggers that are waiting, and any that they set off."""
        while self.waiting:
            self.waiting.pop(0)()

    def emit(self, event: Event) -> None:
        self.state = event.apply(self.state)
        self.events.append(event)

    def __getitem__(self, who: Id) -> Combatant[S]:
        """A combatant as it stands now. Fetch it again after an `emit`."""
        try:
            return self.state.combatants[who]
        except KeyError:
            return self.state.departed[who]

    @property
    def actor(self) -> Combatant[S]:
        who = self.state.active if self.named is None else self.named
        if who is None:
            raise NotUnderstood(f"Nobody is up, so say who does it, as in A: {self.command.verb.name}")
        return self.state[who]

    def scope(self) -> Scope:
        return Scope(self.system, self.state, self.store)

    def forbid(self, rule: str) -> None:
        """Refuse by a rule of the game. Under `force` this logs the ruling and returns, so carry on after it."""
        if not self.command.force:
            raise AgainstRules(rule)
        if Overruled(rule) not in self.events:
            self.emit(Overruled(rule))

    def ask(self, topic: str, prompt: str, hint: str, *, otherwise: str, about: Id | None = None) -> str:
        """Get a fact that only the table knows. With nobody to ask, refuse `otherwise`.

        If it is someone's own roll, name them in `about`, and their player may be shown the prompt.
        """
        answer = self.answers.to(topic, prompt, hint, () if about is None else (about,)) if self.answers else None
        if answer is None:
            raise NotUnderstood(otherwise)
        return answer

    def roll(
        self,
        dice: Dice,
        by: Id | None = None,
        purpose: str = "",
        bonuses: tuple[Bonus, ...] = (),
        *,
        called: int | None = None,
        against: int | None = None,
    ) -> Roll:
        """Throw dice, or take the total that was `called`. A hero named in `by` may be asked to roll for real.

        `against` is the least total that succeeds, if that is known. It is for previews and prompts.
        """
        if called is not None:
            return Roll(called)
        if self.answers and dice.pools and by is not None and self._rolls_for_real(by):
            name, notation = self.state[by].name, dice.plus(sum_of(bonuses))
            hint = "the total, @ and the face, or Enter to roll it"
            prompt = f"{name}, {purpose}{_stated(purpose, against)} ({notation})?"
            if answer := self.answers.to(f"{name}: {purpose}", prompt, hint, (by,)):
                return self._answered(answer, dice, bonuses)
        return self._throw(dice, bonuses)

    def roll_each(
        self,
        dice: Dice,
        purpose: str,
        rollers: Mapping[Id, tuple[Bonus, ...]],
        against: Mapping[Id, int] | None = None,
        instead: Mapping[Id, Dice] | None = None,
    ) -> dict[Id, Roll]:
        """One roll for each roller, in the order given, with a single question for all the heroes.

        `against` is what each must meet, and `instead` has the dice of any who roll others, as with advantage.
        """
        said: dict[Id, str] = {}
        own = {who: (instead or {}).get(who, dice) for who in rollers}
        asked = [who for who in rollers if self._rolls_for_real(who)] if self.answers else []
        if self.answers and asked:
            everyone = ", ".join(self.state[who].name for who in asked)
            hint = "a total or @face for each, - to roll one, or Enter to roll all"
            answer = self.answers.to(
                f"{everyone}: {purpose}",
                self._prompt_for_all(dice, purpose, {who: own[who] for who in asked}, against or {}),
                hint,
                tuple(asked),
            )
            if words := (answer or "").replace(",", " ").replace("@ ", "@").split():
                if len(words) != len(asked):
                    names = listed(self.state[who].name for who in asked)
                    raise NotUnderstood(f"That is {plural(len(words), 'number')} for {len(asked)}: {names}")
                said = {who: word for who, word in zip(asked, words, strict=True) if word != "-"}
        return {
            who: self._answered(said[who], own[who], bonuses)
            if who in said
            else self.roll(own[who], None, purpose, bonuses)
            for who, bonuses in rollers.items()
        }

    def _prompt_for_all(self, dice: Dice, purpose: str, asked: Mapping[Id, Dice], against: Mapping[Id, int]) -> str:
        """What they have in common is said once, and the rest after each name."""
        dcs = {who: _stated(purpose, against.get(who)) for who in asked}
        common = next(iter(dcs.values())) * (len(set(dcs.values())) == 1)
        names = []
        for who, own in asked.items():
            apart = (dcs[who].removeprefix(common) + f", {own}" * (own != dice)).removeprefix(", ")
            names.append(self.state[who].name + (apart and f" ({apart})"))
        return f"{purpose[:1].upper()}{purpose[1:]}{common} ({dice}): {', '.join(names)}?"

    def _rolls_for_real(self, who: Id) -> bool:
        at_the_table = self.state[who].hero and who not in self.piloted
        return at_the_table and PLAYERS_ROLL.is_on(self.state) and not self.dice.has_typed()

    def _answered(self, answer: str, dice: Dice, bonuses: tuple[Bonus, ...]) -> Roll:
        if not answer.startswith("@"):
            return Roll(read_whole(answer))
        typed = [read_whole(word) for word in answer[1:].replace(",", " ").split()]
        given = [check_face(sides, face) for sides, face in zip(dice.sides(), typed, strict=False)]
        return rolled(dice, (*given, *map(self.dice.face, dice.sides()[len(given) :])), bonuses)

    def _throw(self, dice: Dice, bonuses: tuple[Bonus, ...]) -> Roll:
        if dice.lone_die:
            return _rolled_before(dice, (self.dice.face(dice.lone_die),), bonuses)
        sides = dice.sides()
        if len(sides) > MOST_DICE:
            raise NotUnderstood(f"The limit is {MOST_DICE:,} dice in a roll")
        return rolled(dice, tuple(map(self.dice.face, sides)), bonuses)


def _stated(purpose: str, against: int | None) -> str:
    """A save's DC is told to whoever rolls it. An AC, or a check's DC, is the GM's to keep."""
    return f", DC {against}" if against is not None and " save" in purpose else ""


def rolled(dice: Dice, faces: Sequence[int], bonuses: tuple[Bonus, ...] = ()) -> Roll:
    total = dice.value(faces) + dice.flat
    for _, amount in bonuses:
        total += amount
    return Roll(total, dice, tuple(faces), bonuses)


_rolled_before = shared(rolled)

AnyPlay = Play[Any, Any]

"""A system, a seed and a timeline: the one way in for keys, scripts and programs."""

from rules.core.autopilot.verb import take_step
from rules.core.decision import Decision, History, last_test
from rules.core.dice_sources import TableDice
from rules.core.encounter import AnyEncounter
from rules.core.language.kinds import Scope
from rules.core.language.parser import parse
from rules.core.library.creature_store import CreatureStore
from rules.core.log import narrate
from rules.core.play import Answers, Play
from rules.core.system import AnySystem
from rules.core.text import clean
from rules.core.timeline import Step, Timeline


class Game:
    def __init__(self, system: AnySystem, seed: int = 0, store: CreatureStore | None = None) -> None:
        self.system = system
        self.seed = seed
        self.store = store or CreatureStore()
        self.timeline = Timeline(system.initial_state())

    @property
    def state(self) -> AnyEncounter:
        return self.timeline.state

    @property
    def next_seed(self) -> str:
        """Undos count, so a command taken back and given again rolls afresh. Refusals and queries do not."""
        return f"{self.seed}:{len(self.timeline.records)}"

    def scope(self) -> Scope:
        return Scope(self.system, self.state, self.store)

    def decide(self, text: str, answers: Answers | None = None) -> Decision:
        """Work out what a command would do, and change nothing. Raises a `Refusal`, or a `Question`."""
        command = parse(text, self.scope())
        text, answers = clean(text).strip(), answers or Answers()
        if command.verb.role == "history":
            decision: Decision = command.verb.handler(History(self, text, answers), **command.arguments)
            return decision
        dice = TableDice(self.next_seed, command.faces)
        play = Play(self.system, self.state, dice, self.store, answers)
        if command.verb.role == "query":
            play.command = command
            command.verb.handler(play, **command.arguments)
            return Decision(None, narrate(self.state, play.events), play.result)
        take_step(play, command)
        step = Step(text, tuple(play.events), tuple(dice.thrown), answers.used)
        actor = command.actors[-1] if command.actors else self.state.active
        return Decision(step, narrate(self.state, step.events), play.result or last_test(step.events, actor))

    def run(self, text: str, answers: Answers | None = None) -> Decision:
        """Decide a command and put it into effect, in memory only."""
        decision = self.decide(text, answers)
        if decision.record is not None:
            self.timeline.add(decision.record)
        return decision

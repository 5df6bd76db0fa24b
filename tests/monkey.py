"""A player who tries anything: commands made up from the verb table, so that a new verb is tried unasked."""

from contextlib import suppress

from rules.core.errors import Question, Refusal
from rules.core.features.verbs import DOES, FEATURE_KEY
from rules.core.language.parser import accepted_keys
from rules.core.play import Answers
from rules.core.text import quote
from tests.random_rules import RuleWriter

_WORDS = (
    *[
        "0",
        "1",
        "1",
        "2",
        "2",
        "3",
        "3",
        "5",
        "8",
        "10",
        "12",
        "15",
        "17",
        "20",
        "30",
        "60",
        "200",
        "-2",
        "1d4",
        "2d6+1",
        "1d20",
        "1/2",
        "3/day",
        "10m",
        "8h",
    ],
    *("Zoë", "[b]old [/", "On fire", "Axe +4 1d8+2", "Bow +3 1d6 ranged", "Fight 3, Will 2", "Fight:3"),
)
_ANSWERS = ("", "", "", "12", "3", "@1", "@20", "y", "n", "15", "?")
# The steps that a fight is mostly made of.
_USUAL = ("next", "next", "next", "start", "attack", "attack")
# These play out many fights.
_SLOW = ("solo",)


class Monkey:
    def __init__(self, game, chance):
        self.game = game
        self.chance = chance
        self.verbs = [verb for name, verb in game.system.verbs.items() if name == verb.name]

    def command(self, verb=None):
        """A line that has the shape of a command. The rules may well refuse it."""
        chance, state = self.chance, self.game.state
        usual = self.game.system.verbs[chance.choice(_USUAL)]
        verb = verb or (usual if chance.random() < 0.25 else chance.choice(self.verbs))
        if verb.name in _SLOW and chance.random() < 0.9:
            verb = usual
        scope, words = self.game.scope(), [verb.name]
        scope.actor = state.active
        if state.combatants and verb.cost and (state.active is None or chance.random() < 0.25):
            scope.actor = chance.choice(list(state.combatants))
            words.insert(0, f"{state[scope.actor].tag}:")
        for parameter in verb.parameters:
            if parameter.positional and (parameter.required or chance.random() < 0.5):
                words.append(self._value(parameter.kind, scope))
        keys = accepted_keys(verb, scope)
        spare = [key for key in keys.values() if not any(p.positional and p.name == key.name for p in verb.parameters)]
        for key in chance.sample(spare, min(len(spare), chance.choice((0, 0, 1, 1, 2, 3)))):
            words.append(f"{key.name}={self._value(key.kind, scope)}" if key.kind else key.name)
        if chance.random() < 0.25:
            words.append(f"@ {chance.choice((1, 1, 2, 4, 10, 20, 20))}")
        return "force " * (chance.random() < 0.3) + " ".join(words)

    def rules(self):
        return RuleWriter(self.game.system.vocabulary, self.chance).line()

    def _value(self, kind, scope):
        if kind in (DOES, FEATURE_KEY.kind):
            return quote("Knack: " * (kind is not DOES) + self.rules())
        suggested = list(kind.search("", scope) if kind.search else kind.suggest(scope))
        for _ in range(12):
            text = self.chance.choice(suggested if suggested and self.chance.random() < 0.85 else _WORDS)
            with suppress(Refusal):
                kind.read(text, scope)
                break
        return quote(text)

    def offered(self):
        """What one of the screen's own keys would give just now, or else any command."""
        system, state = self.game.system, self.game.state
        offers = [*system.offers(state), *(system.shortcuts(state, state[state.active]) if state.active else ())]
        if not offers:
            return self.command()
        offer = self.chance.choice(offers)
        return offer.command if offer.ready else f"{offer.command} {self.someone()}"

    def someone(self):
        return self.chance.choice([one.tag for one in self.game.state.present()] or ["A"])

    def give(self, run, text):
        """Run a command, answering whatever it asks. Return whether it was accepted."""
        said = {}
        while True:
            try:
                run(text, Answers(said, can_ask=True))
            except Question as question:
                said[question.key] = self.chance.choice(_ANSWERS)
            except Refusal:
                return False
            else:
                return True

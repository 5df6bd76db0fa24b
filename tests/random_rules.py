"""Lines of the effects language, made up from a system's vocabulary, so that a new word is tried unasked."""

from rules.core.errors import NotUnderstood
from rules.core.features import parser

_AMOUNTS = ("0", "1", "2", "5", "12", "30", "1d4", "2d6+1", "1d4-3")
_NAMES = ("hexed", "marked", "ki", "rage")
_DURATIONS = ("for 1 round", "for 2 rounds", "for 1 hour", "until this turn ends", "until source turn start")
_CHANGES = ("adv", "dis", "x2", "x0.5", "x0", "fail", "min", "max", "base", "reroll", "floor", "extra", *"+-+-+-")
# These come round in any fight, so that most outcomes get to happen.
_USUAL_MOMENTS = ("turn start", "turn end", "on hit", "when hit", "when damaged")
_DEEPEST = 2


class RuleWriter:
    def __init__(self, words, chance):
        self.words = words
        self.chance = chance

    def line(self):
        """One to three clauses that the parser can read."""
        return "; ".join(self._readable() for _ in range(self.chance.choice((1, 1, 2, 3))))

    def _readable(self):
        while True:
            try:
                parser.read(self.words, clause := self._clause(0))
            except NotUnderstood:
                continue
            return " ".join(clause.split())

    def _sometimes(self, share, write, *arguments):
        return write(*arguments) if self.chance.random() < share else ""

    def _pick(self, choices):
        return self.chance.choice(list(choices) or [""])

    def _reach(self):
        return f"{self._pick(('allies', 'foes', 'others'))} within {self._pick((5, 10, 30, 60))}"

    def _clause(self, depth):
        words, luck = self.words, self.chance.random()
        aura = self._sometimes(0.1, lambda: f"{self._reach()}: ")
        kind = self._sometimes(0.15, self._pick, words.kinds)
        small_print = self._sometimes(0.3, lambda: f"{self._pick(('if', 'unless'))} {self._test(depth)}")
        small_print += self._sometimes(0.15, self._pick, (" once", " once a turn"))
        if luck < 0.2 and words.subjects:
            change = self._pick(_CHANGES)
            amount = "" if change.startswith(("adv", "dis", "x", "fail")) else " " * change.isalpha() + self._amount()
            return f"{aura}{kind} {self._pick(words.subjects)} {change}{amount} {small_print}"
        if luck < 0.4 and words.grants:
            return f"{aura}{self._phrase(words.grants, depth)} {small_print}"
        moment = self._pick(self._pick((words.moments, _USUAL_MOMENTS)))
        outcomes = ", ".join(self._outcome(depth) for _ in range(self._pick((1, 1, 2))))
        return f"{aura}{self._sometimes(0.3, str, 'may')} {moment} {kind} {small_print}: {outcomes}"

    def _outcome(self, depth):
        who = self._sometimes(0.4, self._pick, (*parser.ROLES, self._reach()))
        return f"{who} {self._phrase(self.words.outcomes, depth) if depth <= _DEEPEST else 'nothing'}"

    def _test(self, depth):
        facts = (self._sometimes(0.2, str, "not ") + self._phrase(self.words.facts, depth) for _ in range(2))
        return self._pick((" and ", " or ")).join(facts) if self.chance.random() < 0.2 else next(facts)

    def _amount(self):
        return self._pick(self.words.quantities) or "1" if self.chance.random() < 0.2 else self._pick(_AMOUNTS)

    def _phrase(self, terms, depth):
        runs = [run for optional, run in self._pick(terms).parts if not optional or self.chance.random() < 0.5]
        return " ".join(self._slot(word, depth + 1) if word[0].isupper() else word for run in runs for word in run)

    def _slot(self, name, depth):
        match name:
            case "AMOUNT":
                return self._amount()
            case "N":
                return self._pick("011235")
            case "NAME" | "STATE":
                return self._pick(self._pick((self.words.conditions or _NAMES, _NAMES)))
            case "TEXT":
                return self._pick(("wolf", "2 wolf or 1 ogre", "mind the [b]gap"))
            case "WHO":
                return self._pick(parser.ROLES)
            case "DURATION":
                return self._pick(_DURATIONS)
            case "TEST":
                return self._test(depth)
            case "OUTCOMES":
                return self._outcome(depth)
            case "RULES":
                return f"({self._clause(depth)})"
        return self._pick(self.words.lists.get(name.removesuffix("…"), ()))

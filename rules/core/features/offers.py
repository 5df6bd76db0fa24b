"""Rules that wait for a word from the table: someone's choice, or a fact that the tracker lacks. `use` takes one."""

from collections.abc import Collection, Sequence

from attrs import define, evolve

from rules.core import effects
from rules.core.encounter import AnyCombatant, AnyEncounter, Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.features import query, triggers
from rules.core.features.clauses import Modifier, Trigger
from rules.core.features.query import Case, Occasion, Rule
from rules.core.features.vocabulary import Vocabulary
from rules.core.features.wording import describe_clause, describe_test
from rules.core.language.names import reference
from rules.core.play import AnyPlay
from rules.core.text import fold, quote
from rules.core.views import Offer

YES = "y"
TURN_EDGES = (triggers.TURN_START, triggers.TURN_END)


@define
class Opening(Case):
    """A rule that could be taken now, on this occasion."""

    @property
    def is_choice(self) -> bool:
        return isinstance(self.rule.clause, Trigger) and self.rule.clause.optional

    @property
    def needs_names(self) -> bool:
        return query.lacks_audience(self.rule, self.occasion)

    @property
    def has_use(self) -> bool:
        return self.rule.effect is not None or self.words.has_use(self.owner, self.rule.name)

    @property
    def gist(self) -> str:
        """What would be gained, where a word or two can say it."""
        clause = self.rule.clause
        if isinstance(clause, Modifier) and clause.key == "damage" and self.owner.hero:
            return f"+{self.dice(clause.amount)}"
        first = clause.outcomes[0] if isinstance(clause, Trigger) else None
        if first and first.term.pattern.startswith("save ABILITY AMOUNT"):
            return f"DC {self.number(first.arguments[1])}"
        return "turns the hit" if first and first.term.key == "parry" else ""

    @property
    def proviso(self) -> str:
        """What whoever takes it vouches for."""
        unknown = [describe_test(self.words, test) for test in self.rule.clause.tests if self.holds(test) is None]
        if unknown and self.rule.clause.key == "damage" and self.owner.hero:
            # Its player knows the terms, which would fill the pane.
            return f"{self.gist} if it applies"
        if self.rule.owner is not None and not self.owner.zone:
            # After a blast several may be waiting for the same aura.
            return f"if {self.occasion.one.name} is near" if self.occasion.cause else "if near"
        return "".join(unknown[:1])

    def is_meant(self, owner: Id, name: str, targets: Sequence[Id]) -> bool:
        """By `use NAME [WHO]`."""
        involved = {self.occasion.one.id, self.occasion.other.id if self.occasion.other else None}
        is_aimed = not targets or self.needs_names or not involved.isdisjoint(targets)
        return self.owner.id == owner and fold(self.rule.name) == fold(name) and is_aimed

    def offer(self, owners_name: str = "", key: str = YES) -> Offer:
        owner, holder, name = self.owner, self.occasion.one, self.rule.name
        label = ", ".join(filter(None, (name, self.proviso or self.gist)))
        aimed = "" if holder.id == owner.id else f" {reference(self.state, holder)}"
        command = f"{reference(self.state, owner)}: use {quote(name)}{aimed}{' ' * self.needs_names}"
        # What nobody chooses is for the GM to vouch for, and so is a secret.
        is_theirs = self.is_choice and self.rule.reason == name
        label = f"{owners_name or owner.name}: {label}"
        return Offer(key, label, command, not self.needs_names, owner.id if is_theirs else None)


def openings(words: Vocabulary, occasion: Occasion, key: str) -> list[Opening]:
    found = (Opening(words, rule, occasion) for rule in query.in_doubt(words, occasion, key))
    return [each for each in found if each.has_use]


def on_turn(
    words: Vocabulary, state: AnyEncounter, edges: Sequence[str], attack_kinds: Collection[str]
) -> list[Opening]:
    """For whoever is up: what may set in at these edges of the turn, and what may help an attack of these kinds."""
    if state.active is None or (one := state[state.active]).sheet.finished:
        return []
    found = [each for key in edges for each in openings(words, Occasion(state, one), key)]
    if attack_kinds and (foe := next(iter(state.opponents(one)), None)):
        found += openings(words, Occasion(state, one, foe, attack_kinds), "attack")
    return [each for each in found if not query.has_fired(state, one.id, each.rule)]


def nothing_to_answer(words: Vocabulary, one: AnyCombatant, name: str, rules: Sequence[Rule]) -> str:
    """What to say of a feature that is only ever an answer, or nothing for any other."""
    if rules and all(isinstance(rule.clause, Trigger) and rule.clause.optional for rule in rules):
        when = describe_clause(words, rules[0].clause).partition(", if it chooses")[0]
        return f"{name} has nothing to answer: {one.name} can use it {when}"
    return ""


def use_by_hand(play: AnyPlay, one: AnyCombatant, rules: Sequence[Rule], targets: Sequence[Id]) -> None:
    """`use` on a standing feature with no hit to answer: vouch for its facts, or set it off for those named."""
    name, state = rules[0].name, play.state
    compulsory = [rule for rule in rules if isinstance(rule.clause, Trigger) and not rule.clause.optional]
    # One that waits for a fact is what the GM has been offered.
    trigger = min(compulsory, key=lambda rule: not (rule.clause.tests and rule.clause.key in TURN_EDGES), default=None)
    if any(rule.clause.tests for rule in rules):
        play.emit(triggers.Vouched(one.id, name))
    if trigger and (targets or trigger.clause.key in TURN_EDGES):
        _set_off_by_hand(play, one, trigger, targets)
    elif any(rule.clause.aura for rule in rules) and targets:
        secret = rules[0].reason != name
        for who in (who for who in targets if who != one.id):
            effects.impose(play, who, Effect(f"in {name.lower()}", source=one.id, tie=query.IN_AURA, secret=secret))
    elif play.state is state:
        play.emit(Remarked(f"{name} applies by itself"))


def _set_off_by_hand(play: AnyPlay, one: AnyCombatant, rule: Rule, targets: Sequence[Id]) -> None:
    words = play.system.vocabulary
    if query.lacks_audience(rule, Occasion(play.state, one)):
        if not targets:
            raise NotUnderstood(f"Name those whom {rule.name} reaches")
        triggers.run(play, rule, Occasion(play.state, one), targets)
        return
    if rule.clause.aura and not targets and play.state.active is not None:
        targets = (play.state.active,)
    for who in targets or (one.id,):
        holder, other = (who, None) if rule.clause.aura else (one.id, None if who == one.id else who)
        aimed = evolve(rule, owner=one.id) if rule.clause.aura else rule
        occasion = Occasion(play.state, play[holder], None if other is None else play[other], words.kinds)
        case, name = Case(words, aimed, occasion), play[holder].name
        unmet = [describe_test(words, test) for test in rule.clause.tests if case.holds(test) is False]
        if (holder, rule.name, rule.clause.key, other) in play.state.fired and not play.command.force:
            play.emit(Remarked(f"{rule.name} has happened already this turn for {name}"))
        elif unmet and not play.command.force:
            play.emit(Remarked(f"{rule.name} does nothing for {name}: it holds only {unmet[0]}"))
        else:
            triggers.run(play, aimed, occasion)

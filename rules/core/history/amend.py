"""`amend`: fixing an earlier command. The amendment is one step, which holds the new version of all that it changed."""

from collections.abc import Generator, Iterator
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, Annotated

from attrs import frozen

from rules.core.decision import Decision, History, last_test
from rules.core.encounter import AnyEncounter
from rules.core.errors import AgainstRules, NotUnderstood, Question, Refusal
from rules.core.events import Event, Overruled, Tested, Voice
from rules.core.history.diff import differences
from rules.core.history.redecide import Revision
from rules.core.language.kinds import Kind, read_text, whole
from rules.core.language.parser import parse
from rules.core.log import LogLine, narrate
from rules.core.text import listed, plural, shorten
from rules.core.timeline import Step
from rules.core.verbs import verb
from rules.core.views import Tone

if TYPE_CHECKING:
    from rules.core.game import Game


# A preview starts afresh at every key, so it looks only this far past the amended step.
MOST_PREVIEWED = 60
# A step with more rolls than this, such as a whole automatic fight, gets one line.
_MOST_TESTS_COMPARED = 12
_NO_CHANGE = LogLine("No outcome changes")

StepNumber = Annotated[int, whole(1, label="STEP")]
Replacement = Annotated[str, Kind("COMMAND", read_text, verbatim=True, is_command=True)]


@frozen
class Amended(Event):
    """Only a marker: the change itself is in the step's `revised`."""

    tag = "amended"
    step: int
    was: str

    def tell(self, voice: Voice) -> str:
        return f"Amended step {self.step}, which was: {shorten(self.was, 80)}"

    def tone(self) -> Tone:
        return "dim"


def amendment_in(step: Step) -> Amended | None:
    return next((event for event in step.events[:1] if isinstance(event, Amended)), None)


def amendable(steps: list[Step], number: int) -> Step:
    if number > len(steps):
        last = f"the last is {len(steps)}" if steps else "nothing has been done yet"
        raise NotUnderstood(f"There is no step {number}: {last}")
    if marker := amendment_in(steps[number - 1]):
        raise NotUnderstood(f"Step {number} is an amendment. To change it, amend step {marker.step} again")
    return steps[number - 1]


@verb("amend", "Replace an earlier command. Later ones are decided again, with the same dice.", role="history")
def amend(history: History, step: StepNumber, command: Replacement) -> Decision:
    game = history.game
    marker = Amended(step, amendable(game.timeline.steps, step).command)
    revision = Revision(history, step, force=parse(history.text, game.scope()).force)
    actor = revision.new.active
    changes = list(chain.from_iterable(_consequences(revision, game, game.timeline.steps[step - 1 :], command)))
    record = Step(history.text, (marker,), revised=tuple(revision.steps))
    log = [*narrate(game.state, [marker]), *(changes or [_NO_CHANGE])]
    return Decision(record, log, last_test(revision.steps[0].events, actor))


def foresee(history: History, first: int, command: str, *, force: bool) -> Generator[None, None, list[LogLine]]:
    """What changes whether the new dice all fall low or all fall high. It pauses after each step."""
    amendable(history.game.timeline.steps, first)
    old_steps = history.game.timeline.steps[first - 1 : first + MOST_PREVIEWED]
    stories: list[list[LogLine]] = []
    refusals: list[Refusal] = []
    for luck in ("low", "high"):
        revision = Revision(history, first, force=force, luck=luck)
        stories.append(told := [])
        try:
            for lines in _consequences(revision, history.game, old_steps, command):
                told += lines
                yield
        except Question as question:
            told.append(LogLine(f"Will ask: {question}"))
        except Refusal as refusal:
            refusals.append(refusal)
        if not revision.left_to_chance:
            break
    if len(refusals) == len(stories):
        raise refusals[0]
    lines = [line for line in stories[0] if line in stories[-1]]
    if refusals:
        lines.append(LogLine(f"Depending on the new dice: {refusals[0]}", "bad"))
    elif stories[0] != stories[-1]:
        lines.append(LogLine("The rest depends on the new dice", "dim"))
    if unseen := len(history.game.timeline) - (first + len(old_steps) - 1):
        reach = f"As far as step {first + MOST_PREVIEWED}, with {plural(unseen, 'step')} still to check"
        lines.insert(0, LogLine(reach, "dim"))
    return lines or [_NO_CHANGE]


def _consequences(revision: Revision, game: "Game", old_steps: list[Step], command: str) -> Iterator[list[LogLine]]:
    """Carry the revision through: the outcomes that change in each step, then how the table ends up."""
    for was in old_steps:
        yield _revise(revision, was, None if revision.steps else command)
    changes = differences(game.system, revision.old, revision.new, revision.counterparts.ids)
    yield [LogLine(str(change)) for change in changes]


def _revise(revision: Revision, was: Step, replacement: str | None) -> list[LogLine]:
    """Decide the next step again, and say how it came out differently."""
    number, old_before = revision.number, revision.old
    try:
        if replacement is None:
            now = revision.follow(was, inert=amendment_in(was) is not None)
        else:
            now = revision.replace(was, replacement)
    except Refusal as refusal:
        if replacement is not None:
            raise
        if not revision.force:
            cost = "" if isinstance(refusal, AgainstRules) else ". Forcing it drops that step"
            raise AgainstRules(f"That would break step {number} ({shorten(was.command)}): {refusal}{cost}") from None
        revision.drop(was)
        return [LogLine(f"Step {number}: dropped {shorten(was.command)}: {refusal}", "bad")]
    if now is was:
        return []
    said = list(_changed_outcomes(was, now, old_before, revision.new))
    said += [
        f"GM's ruling, despite: {each.rule}"
        for each in now.events
        if isinstance(each, Overruled) and each not in was.events
    ]
    if revision.new_dice:
        said.append(f"new dice, {listed(f'{count}d{sides}' for sides, count in revision.new_dice.items())}")
    return [LogLine(f"Step {number}: {text}", "warn") for text in said]


def _changed_outcomes(was: Step, now: Step, old: AnyEncounter, new: AnyEncounter) -> Iterator[str]:
    """Rolls against a number that now end another way, are no longer made, or were not made before."""
    old, before, after = was.fold(old), _tests(was), _tests(now)
    if max(len(before), len(after)) > _MOST_TESTS_COMPARED:
        if [test.outcome for test in before] != [test.outcome for test in after]:
            yield f"{shorten(now.command)} plays out differently"
        return
    for had, has in zip_longest(before, after):
        if has is None:
            yield f"{old[had.who].name}, {had.purpose}: {had.outcome} → no roll"
        elif had is None or had.outcome != has.outcome:
            yield f"{new[has.who].name}, {has.purpose}: {had.outcome if had else 'no roll'} → {has.outcome}"


def _tests(step: Step) -> list[Tested]:
    return [event for event in step.events if isinstance(event, Tested)]

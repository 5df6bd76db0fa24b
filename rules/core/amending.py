"""`amend`: fixing an earlier command. The amendment is one step, which holds the new version of all that it changed."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Annotated

from attrs import frozen

from rules.core.decision import Decision, History, last_test
from rules.core.differences import differences
from rules.core.encounter import AnyEncounter
from rules.core.errors import AgainstRules, NotUnderstood, Question, Refusal
from rules.core.events import Event, Overruled, Tested, Voice
from rules.core.grammar import parse
from rules.core.kinds import Kind, read_text, whole
from rules.core.log import LogLine, narrate
from rules.core.retaking import NewDie
from rules.core.revision import Revision
from rules.core.text import listed, plural, shorten
from rules.core.timeline import Step
from rules.core.verbs import verb
from rules.core.views import Tone

# A preview is worked out at every key, so it looks only this far past the amended step.
MOST_PREVIEWED = 60
# A step with more rolls than this, such as a whole automatic fight, gets one line.
_MOST_TESTS_COMPARED = 12

StepNumber = Annotated[int, whole(1, label="STEP")]
Replacement = Annotated[str, Kind("COMMAND", read_text, verbatim=True)]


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
    old_steps = game.timeline.steps[step - 1 :]
    revision = Revision(history, step, force=parse(history.text, game.scope()).force)
    log = [] if history.previewing else narrate(game.state, [marker])
    actor = revision.new.active
    try:
        for was in old_steps[: MOST_PREVIEWED + 1] if history.previewing else old_steps:
            log += _revise(revision, was, None if revision.steps else command)
    except (NewDie, Question) as stop:
        if not history.previewing:
            raise
        waiting = f"Step {revision.number} rolls {stop}" if isinstance(stop, NewDie) else str(stop)
        return Decision(None, [*log, LogLine(waiting)])

    changes = differences(game.system, revision.old, revision.new, revision.counterparts.ids)
    log += [LogLine(str(change)) for change in changes]
    if unseen := len(old_steps) - len(revision.steps):
        log.insert(0, LogLine(f"As far as step {revision.number - 1}, with {plural(unseen, 'step')} still to check"))
    elif len(log) == (not history.previewing):
        log.append(LogLine("No outcome changes"))
    record = None if history.previewing else Step(history.text, (marker,), revised=tuple(revision.steps))
    return Decision(record, log, last_test(revision.steps[0].events, actor))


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
        kind = AgainstRules if isinstance(refusal, AgainstRules) else NotUnderstood
        raise kind(f"That would break step {number} ({shorten(was.command)}): {refusal}") from None
    if now is was:
        return []
    said = list(_changed_outcomes(was, now, old_before, revision.new))
    said += [
        f"GM's ruling, despite: {each.rule}"
        for each in now.events
        if isinstance(each, Overruled) and each not in was.events
    ]
    if revision.new_dice:
        said.append(f"rolled {listed(f'{count}d{sides}' for sides, count in revision.new_dice.items())} anew")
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

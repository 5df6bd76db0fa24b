"""Log text, rendered from events on demand."""

from collections.abc import Iterable

from attrs import frozen

from rules.core.encounter import AnyEncounter
from rules.core.events import Event, Voice
from rules.core.views import Tone


@frozen
class LogLine:
    text: str
    tone: Tone = "plain"
    heading: bool = False


def narrate(state: AnyEncounter, events: Iterable[Event], *, for_players: bool = False) -> list[LogLine]:
    """Word the events that follow `state`."""
    lines = []
    for event in events:
        voice = Voice(state, state := event.apply(state))
        text = event.announce(voice) if for_players else event.tell(voice)
        if text and not (for_players and voice.named_unseen):
            lines.append(LogLine(text, event.tone(), event.heading))
    return lines

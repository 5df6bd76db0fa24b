"""A delve's journal: each scene as it was met, what the party chose, and what came of it."""

from collections.abc import Mapping

from attrs import define, field

from rules.core.events import Event, Tested
from rules.core.log import narrate
from rules.core.loot import Looted, counted
from rules.core.solo_rules import Improved
from rules.core.text import listed
from rules.core.turns import FightStarted
from rules.core.xp import XpAwarded
from rules.solo.delve import events
from tracker.views.frames import Frames
from tracker.views.public import Secrets

_HEADINGS = (events.DelveBegan, events.SceneBegan, events.DelveEnded)
_TOLD = (events.Narrated, events.SecretLearned, events.ClockMarked, Looted, XpAwarded, Improved)


@define
class Page:
    title: str
    sentences: list[str] = field(factory=list)

    @property
    def text(self) -> str:
        return " ".join(each if each.endswith((".", "?", "!")) else f"{each}." for each in self.sentences)


def journal(reel: Frames, outcomes: Mapping[int, str], secrets: Secrets | None) -> list[Page]:
    """Nothing for a save with no delve. `outcomes` says how each fight went, by its number."""
    pages: list[Page] = []
    for index, state, _ in reel.walk():
        for event in reel.frames[index].events:
            before, state = state, event.apply(state)
            if not state.delve or (state.round and before.round and not isinstance(event, Looted | XpAwarded)):
                continue
            lines = secrets.told(event, before, state) if secrets else narrate(before, [event])
            if isinstance(event, _HEADINGS):
                pages.append(Page(narrate(before, [event])[0].text))
            elif isinstance(event, FightStarted):
                foes = counted(one.kind for one in state.present() if not one.hero and one.seen)
                pages[-1].sentences += [f"They fought {listed(foes)}", *filter(None, [outcomes.get(state.fight)])]
            elif isinstance(event, events.ChoiceMade):
                pages[-1].sentences.append(f"They chose “{event.label}”")
            elif _belongs(event):
                pages[-1].sentences += [line.text for line in lines if line.tone != "dim"]
    return pages


def _belongs(event: Event) -> bool:
    return isinstance(event, (*_TOLD, Tested)) or event.harm() is not None

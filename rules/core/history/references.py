"""Keeping a command about the same combatants after an amendment has shifted their tags, numbers or names."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from rules.core.encounter import AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.language import names
from rules.core.language.kinds import Scope
from rules.core.language.parser import parse
from rules.core.text import quote, shorten

_QUOTED = r'["“”](?:\\.|[^"“”\\])*+["“”]'


class Counterparts:
    """Who each combatant of the old story is in the new one. It goes by the step that added them, never by tag."""

    def __init__(self, shared: AnyEncounter) -> None:
        self.ids = {who: who for who in (*shared.combatants, *shared.departed)}
        self._known_old, self._known_new = set(self.ids), set(self.ids)

    def pair_newcomers(self, old: AnyEncounter, new: AnyEncounter) -> None:
        """Call after each step. Namesakes are paired first, then the rest of a side in order."""
        were = [old[who] for who in sorted(old.combatants.keys() - self._known_old)]
        unpaired = {new[who].name: new[who] for who in sorted(new.combatants.keys() - self._known_new)}
        self._known_old.update(one.id for one in were)
        self._known_new.update(one.id for one in unpaired.values())
        # Numbers shift together, so among equally many of one kind the order says more than the names do.
        if [one.kind for one in were] != [one.kind for one in unpaired.values()]:
            self.ids |= {one.id: unpaired.pop(one.name).id for one in were if one.name in unpaired}
        for one in were:
            heir = next((other for other in unpaired.values() if other.side == one.side), None)
            if heir and one.id not in self.ids:
                self.ids[one.id] = unpaired.pop(heir.name).id

    def find(self, who: Id, old: AnyEncounter, new: AnyEncounter) -> Id:
        if self.ids.get(who) not in new.combatants:
            raise NotUnderstood(f"{old[who].name} would not be there")
        return self.ids[who]

    def renamed(self, old: AnyEncounter, new: AnyEncounter) -> dict[str, str]:
        pairs = ((one.name, new[self.ids[who]].name) for who, one in old.combatants.items() if who in self.ids)
        return {was: now for was, now in pairs if was != now}


class _Pinned(Scope):
    """Knows only the names that it was given, so a word cannot come to mean someone that it did not."""

    def one(self, text: str) -> Id:
        if text not in self.meant:
            raise NotUnderstood(f'Nobody here is called "{shorten(text)}"')
        return self.meant[text]


def reworded(text: str, old: Scope, state: AnyEncounter, counterparts: Counterparts) -> str:
    """Words that mean in `state` what `text` meant in `old`, the scope that has just parsed it."""
    meant = {word: counterparts.find(who, old.state, state) for word, who in old.meant.items()}
    wanted = parse(text, _Pinned(old.system, state, old.store, meant=meant))
    fresh = {
        word: names.reference(state, state[who])
        if word.upper() == old.state[old.meant[word]].tag
        else quote(state[who].name)
        for word, who in meant.items()
        if [one.id for one in names.matching(state, word)] != [who]
    }
    for candidate in _substitutions(text, fresh):
        with suppress(NotUnderstood):
            if parse(candidate, Scope(old.system, state, old.store)) == wanted:
                return candidate
    raise NotUnderstood("Its names would mean someone else")


def _substitutions(text: str, fresh: Mapping[str, str]) -> Iterator[str]:
    """The text with every stale word replaced, then with each in turn left alone, since it may not be a name."""
    if not fresh:
        yield text
        return
    words = "|".join(re.escape(word).replace(r"\ ", " +") for word in sorted(fresh, key=len, reverse=True))
    pattern = re.compile(rf"{_QUOTED}|(?<![\w'-])(?:{words})(?![\w'=-])")
    found = [(match, " ".join(match[0].strip('"“”').split())) for match in pattern.finditer(text)]
    stale = [(match, fresh[word]) for match, word in found if word in fresh]
    for spared in (None, *(match for match, _ in stale)):
        candidate = text
        for match, word in reversed(stale):
            if match is not spared:
                candidate = candidate[: match.start()] + word + candidate[match.end() :]
        yield candidate

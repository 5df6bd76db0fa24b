"""`level`: going up a level."""

from typing import Annotated, Any

from attrs import frozen

from rules.core import roster
from rules.core.body import ABILITIES
from rules.core.copying import changed
from rules.core.encounter import Combatant, Sheet
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Voice
from rules.core.language.kinds import Several
from rules.core.text import listed, quote
from rules.core.verbs import verb
from rules.core.views import Tone
from rules.londolon.heroes import choices
from rules.londolon.heroes.book import Book
from rules.londolon.heroes.career import HIGHEST_LEVEL, average_hit_points, level_of
from rules.londolon.heroes.keys import names_of, with_maximum
from rules.londolon.mechanics import forms
from rules.londolon.state import ClassLevels, Fighter, LondolonPlay, State

ClassName = Annotated[str, names_of("classes")]


@frozen
class LevelGained(Event):
    """`gains` are for the log alone."""

    tag = "level-gained"
    combatant: Combatant[Sheet]
    level: int
    gains: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        risen: Any = self.combatant
        return state.with_combatant(risen)

    def tell(self, voice: Voice) -> str:
        return self.announce(voice) + (f": {listed(self.gains)}" if self.gains else "")

    def announce(self, voice: Voice) -> str:
        return f"{voice.name(self.combatant.id)} reaches level {self.level}"

    def tone(self) -> Tone:
        return "good"


def one_level_up(play: LondolonPlay, one: Fighter, class_name: str = "") -> Fighter:
    """The level is in the class named, or else in the last that it took. Known hit points rise by the average."""
    sheet, level = one.sheet, level_of(one.sheet)
    if level is None:
        raise NotUnderstood(f"{one.name}'s level is not known: set {quote(one.name)} level=N")
    if level >= HIGHEST_LEVEL:
        raise NotUnderstood(f"{one.name} is at level {level}, and there is none higher")
    keys: dict[str, Any] = {"level": level + 1}
    if class_name:
        classes = {each.name: each for each in sheet.career.classes}
        taken = classes.get(class_name, ClassLevels(class_name, 0 if classes else level))
        keys["class"] = tuple((classes | {class_name: changed(taken, level=taken.level + 1)}).values())
    risen, book = roster.with_keys(play, one, keys, fresh=False), Book(play.store)
    if chosen := choices.chosen_keys(play, one, risen):
        risen = roster.with_keys(play, one, keys | chosen, fresh=False)
    before, after = average_hit_points(book, sheet), average_hit_points(book, risen.sheet)
    if sheet.max_hp and before and after:
        return changed(risen, sheet=with_maximum(risen.sheet, sheet.max_hp + after - before))
    return risen


def gains_between(before: Fighter, after: Fighter) -> tuple[str, ...]:
    old, new = before.sheet, after.sheet
    points = (new.max_hp or 0) - (old.max_hp or 0)
    slots = [each.block.spellcasting.slots if each.block.spellcasting else () for each in (old, new)]
    gains = (
        f"{points:+} hit points" if points else "hit points by hand" if old.max_hp else "",
        f"proficiency {new.block.proficiency:+}" * (new.block.proficiency != old.block.proficiency),
        f"slots {'/'.join(map(str, slots[1]))}" * (slots[0] != slots[1]),
        *(f"{name.title()} {new.score(name)}" for name in ABILITIES if new.score(name) != old.score(name)),
        f"{new.attacks} attacks" * (new.attacks != old.attacks),
        *(each.name for each in new.block.abilities if not old.ability(each.name)),
    )
    return tuple(filter(None, gains))


@verb(
    "level",
    "Go up one level: average hit points, slots, features and any choices.",
    on_selection=True,
)
def level(play: LondolonPlay, targets: Several, *, class_: ClassName = "") -> None:
    for who in [who for who in targets if not play[who].sheet.summoned] or targets:
        forms.drop(play, who)
        risen: Any = one_level_up(play, play[who], class_ or choices.which_class(play, play[who]))
        play.emit(LevelGained(risen, level_of(risen.sheet) or 0, gains_between(play[who], risen)))

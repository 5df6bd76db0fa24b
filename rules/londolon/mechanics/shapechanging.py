"""A shapechanger's own forms. Each is a condition, and has its own stat block where the bestiary lists one."""

from rules.core import effects
from rules.core.copying import changed
from rules.core.encounter import Effect
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.features.triggers import Firing
from rules.core.text import either, fold
from rules.londolon.mechanics import budget
from rules.londolon.mechanics.trait_outcomes import Reshaped
from rules.londolon.mechanics.words import WORDS
from rules.londolon.state import Fighter, LondolonPlay, LondolonSheet

_TRUE = "true"


def _listed(play: LondolonPlay, one: Fighter, form: str) -> LondolonSheet | None:
    """The bestiary has "Werewolf, Wolf Form", and its true one as "Human" or by the creature's own name."""
    bestiary, kind = play.system.bestiary(), one.kind.partition(",")[0]
    names = (f"{kind}, {each} Form" for each in (("Human", kind) if form == _TRUE else (form,)))
    found = next(filter(None, map(bestiary.creature, names)), None) if bestiary else None
    return found.sheet if found and isinstance(found.sheet, LondolonSheet) else None


def _is_like(sheet: LondolonSheet, other: LondolonSheet | None) -> bool:
    return other is not None and other.block.abilities == sheet.block.abilities


@WORDS.outcome("shift shape [as an action] into TEXT", "takes one of these forms, or its true one: {1}")
def shift_shape(firing: Firing, is_an_action: bool, others: str) -> None:
    """`use` may name the form. Otherwise it is the next in turn."""
    play, one, forms = firing.play, firing.one, [*fold(others).split(), _TRUE]
    listed = {form: _listed(play, one, form) for form in forms}
    marked = (form for form in forms if one.has(f"{form} form"))
    now = next(marked, None) or next((form for form in forms if _is_like(one.sheet, listed[form])), _TRUE)
    wanted = fold(str(play.command.arguments.get("form") or forms[(forms.index(now) + 1) % len(forms)]))
    form = _TRUE if wanted == "human" and wanted not in forms else next((f for f in forms if f.startswith(wanted)), "")
    if not form:
        raise NotUnderstood(f"{one.name}'s forms are {either(forms)}")
    if is_an_action:
        budget.take(play, "use")
    effects.lift(play, one.id, f"{now} form")
    said = f"takes its {form} form"
    # A stat block that the GM has changed is kept.
    if (body := listed[form]) and _is_like(one.sheet, listed[now]):
        sheet = changed(play[one.id].sheet, block=body.block, ac=body.ac, speed=body.speed, size=body.size)
        play.emit(Reshaped(one.id, sheet, said))
    else:
        play.emit(Remarked(f"{one.name} {said}"))
    if form != _TRUE:
        effects.impose(play, one.id, Effect(f"{form} form"))

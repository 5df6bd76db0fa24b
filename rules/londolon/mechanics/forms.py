"""Forms: another creature's numbers and attacks in place of one's own, for as long as an effect lasts."""

from collections.abc import Collection, Iterable, Mapping

from attrs import fields, frozen

from rules.core import effects
from rules.core.body import ABILITIES
from rules.core.copying import changed
from rules.core.encounter import Creature, Effect, Id
from rules.core.events import Event, Voice
from rules.core.views import Tone
from rules.londolon.mechanics import conditions
from rules.londolon.statblock import SKILLS, Spellcasting, StatBlock
from rules.londolon.state import Fighter, Form, Guise, LondolonPlay, LondolonSheet, Shape, State, with_fields

# What a creature may keep of itself: Int, Wis and Cha; and its features and proficiencies.
MIND, FEATURES = KEPT = ("mind", "features")
_PARTS = tuple(each.name for each in fields(Shape))
_PHYSICAL_SCORES = 3


@frozen
class Transformed(Event):
    tag = "transformed"
    guise: Guise

    def apply(self, state: State) -> State:
        return with_fields(state, self.guise.who, form=self.guise.form, **vars(self.guise.shape))

    def tell(self, voice: Voice) -> str:
        shape = self.guise.shape
        figures = [f"{shape.hp}/{shape.max_hp} hit points"] * bool(shape.max_hp) + [f"AC {shape.ac}"] * bool(shape.ac)
        return self._line(voice) + (f": {', '.join(figures)}" if figures else "")

    def announce(self, voice: Voice) -> str:
        return self.tell(voice) if voice.is_open(self.guise.who) else self._line(voice)

    def _line(self, voice: Voice) -> str:
        name, form = voice.name(self.guise.who), self.guise.form
        return f"{name} takes {form.name} form" if form else f"{name} changes back"

    def tone(self) -> Tone:
        return "accent"


def _shape_of(sheet: LondolonSheet) -> Shape:
    return Shape(**{part: getattr(sheet, part) for part in _PARTS})


def own_sheet(sheet: LondolonSheet) -> LondolonSheet:
    """The sheet as it is out of any form."""
    return changed(sheet, form=None, **vars(sheet.form.own)) if sheet.form else sheet


def _fixed_casting(own: LondolonSheet) -> Spellcasting | None:
    """A spell that is already running keeps its numbers, whatever becomes of its caster's scores."""
    casting = own.block.spellcasting
    if casting is None or not casting.ability or casting.dc or casting.attack_bonus is not None:
        return casting
    return changed(casting, attack_bonus=own.block.proficiency + own.modifier(casting.ability))


def _proficiencies(own: LondolonSheet, new: LondolonSheet) -> StatBlock:
    """Its own saves and skills, on its new scores, wherever the form's are no better."""

    def best(trained: Collection[str], mine: Mapping[str, int], theirs: Mapping[str, int]) -> dict[str, int]:
        totals = dict(theirs)
        for name in (*trained, *mine):
            if (ability := SKILLS.get(name, name)) in ABILITIES:
                above = mine[name] - own.modifier(ability) if name in mine else own.block.proficiency
                totals[name] = max(total := above + new.modifier(ability), theirs.get(name, total))
        return totals

    saves = best(own.trained_saves, own.block.saves, new.block.saves)
    return changed(new.block, saves=saves, skills=best(own.trained_skills, own.block.skills, new.block.skills))


def _shape_as(own: LondolonSheet, other: LondolonSheet, kept: Collection[str]) -> Shape:
    """No form gives legendary or lair actions."""
    gained = tuple(each for each in other.block.abilities if each.section not in ("legendary", "lair"))
    casting = _fixed_casting(own) if kept or not other.block.spellcasting else other.block.spellcasting
    block = changed(other.block, abilities=gained, legendary_actions=0, spellcasting=casting, hit_dice=None)
    new = changed(other, hp=other.max_hp, taken=0, block=block)
    if MIND in kept:
        new = changed(new, scores=(*other.scores[:_PHYSICAL_SCORES], *own.scores[_PHYSICAL_SCORES:]))
    if FEATURES in kept:
        names = {each.name for each in gained}
        features = [each for each in own.block.abilities if not (each.attack or each.routines or each.name in names)]
        block = changed(_proficiencies(own, new), abilities=(*gained, *features), proficiency=own.block.proficiency)
        attacks = None if any(each.routines for each in gained) else own.attacks
        new = changed(new, block=block, attacks=attacks, bonus_actions=own.bonus_actions)
    return _shape_of(new)


def assume(play: LondolonPlay, who: Id, creature: Creature, effect: Effect, kept: Collection[str] = ()) -> None:
    """Take a form, in place of any other, until this effect is lifted."""
    assert isinstance(creature.sheet, LondolonSheet)
    drop(play, who)
    own = play[who].sheet
    effects.impose(play, who, effect)
    form = Form(creature.name, effect.name, _shape_of(own))
    _put_on(play, Guise(who, _shape_as(own, creature.sheet, kept), form))


def drop(play: LondolonPlay, who: Id) -> None:
    if form := play[who].sheet.form:
        effects.lift(play, who, form.effect)


def after_lifting(play: LondolonPlay, who: Id, lifted: Effect) -> None:
    """One that was killed outright in its form is as dead in its own."""
    sheet = play[who].sheet
    if sheet.form and lifted.name == sheet.form.effect:
        own = sheet.form.own
        _put_on(play, Guise(who, own if sheet.status == "up" else changed(own, hp=own.hp and 0)))


def break_through(play: LondolonPlay, who: Id, damage: int) -> int:
    """End the form if this damage would bring it to 0, and say how much of the damage it took with it."""
    sheet = play[who].sheet
    if sheet.form is None or sheet.hp is None or damage - sheet.temp_hp < sheet.hp:
        return 0
    drop(play, who)
    return sheet.hp


def guise_of(one: Fighter) -> Guise:
    return Guise(one.id, _shape_of(one.sheet), one.sheet.form)


def guises_before(before: State, events: Iterable[Event]) -> tuple[Guise, ...]:
    """How everyone stood whose form these events changed, so that a late answer can put them back."""
    changing = dict.fromkeys(event.guise.who for event in events if isinstance(event, Transformed))
    return tuple(guise_of(before[who]) for who in changing)


def put_back(play: LondolonPlay, guises: Iterable[Guise], struck: Id) -> None:
    """Only the one who was `struck` is sure to have taken no other harm since."""
    for guise in guises:
        now = _shape_of(own_sheet(play[guise.who].sheet))
        if guise.who != struck:
            guise = changed(guise, form=changed(guise.form, own=now)) if guise.form else changed(guise, shape=now)
        _put_on(play, guise)


def _put_on(play: LondolonPlay, guise: Guise) -> None:
    """Whatever lowers its maximum lowers the new shape's too."""
    play.emit(Transformed(guise))
    conditions.keep_to_maximum(play, guise.who)

"""The standard actions that are neither an attack nor a spell."""

from attrs import frozen

from rules.core import effects
from rules.core.effects import EffectImposed
from rules.core.encounter import Effect, Expiry, Id
from rules.core.events import PublicEvent, Voice
from rules.core.language.kinds import Number, Who
from rules.core.verbs import verb
from rules.londolon.arguments import Difficulty, Quoted, Skill
from rules.londolon.mechanics import budget, d20
from rules.londolon.mechanics.condition_rules import DISENGAGED, DODGING, HELPED, HIDING
from rules.londolon.statblock import SKILLS
from rules.londolon.state import Fighter, LondolonPlay

_TOLD = {
    "dash": "dashes",
    "disengage": "disengages",
    "dodge": "dodges",
    "help": "helps",
    "hide": "tries to hide",
    "search": "searches",
    "use-object": "uses an object",
    "escape": "tries to escape",
    "engage": "engages",
    "stand": "stands up",
}


@frozen
class Acted(PublicEvent):
    """`action` is the name of a verb, or of a maneuver."""

    tag = "acted"
    who: Id
    action: str
    target: Id | None = None
    detail: str = ""

    def tell(self, voice: Voice) -> str:
        did = _TOLD.get(self.action) or f"tries to {self.action}"
        target = "" if self.target is None else f" {voice.name(self.target)}"
        return f"{voice.name(self.who)} {did}{target}" + (f": {self.detail}" if self.detail else "")


def take(play: LondolonPlay, action: str, target: Id | None = None, detail: str = "") -> Fighter:
    one = budget.take(play, action)
    play.emit(Acted(one.id, action, target, detail))
    return one


@verb("dash", "Gain your speed again in movement for this turn.", cost="action")
def dash(play: LondolonPlay) -> None:
    one = take(play, "dash")
    budget.record(play, one.id, dashes=one.sheet.spent.dashes + 1)


@verb("disengage", "Draw no opportunity attacks for the rest of this turn.", cost="action")
def disengage(play: LondolonPlay) -> None:
    one, state = take(play, "disengage"), play.state
    play.emit(EffectImposed(one.id, Effect(DISENGAGED, Expiry(state.round, state.active, "end", brief=True))))


@verb("dodge", "Until your next turn, be attacked with disadvantage and make Dex saves with advantage.", cost="action")
def dodge(play: LondolonPlay) -> None:
    one = take(play, "dodge")
    play.emit(EffectImposed(one.id, Effect(DODGING, effects.until_turn(play.state, one.id, "start"))))


@verb("help", "Give an ally advantage on one attack or check before your next turn.", cost="action")
def help_(play: LondolonPlay, ally: Who) -> None:
    if ally == play.actor.id:
        play.forbid(f"Help is for someone else, and {play.actor.name} is the helper")
    if play[ally].sheet.finished:
        play.forbid(f"{play[ally].name} is dead")
    one = take(play, "help", ally)
    play.emit(EffectImposed(ally, Effect(HELPED, effects.until_turn(play.state, one.id, "start"), one.id)))


@verb("hide", "Roll Stealth. Until found, attack once with advantage and be attacked with disadvantage.", cost="action")
def hide(
    play: LondolonPlay,
    dc: Difficulty | None = None,
    *,
    total: Number | None = None,
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
) -> None:
    one = take(play, "hide")
    throw = d20.check_throw(play.state, one, "dex", "stealth", d20.Circumstances(adv, dis, mod, total))
    stealth = d20.roll_check(play, one.id, throw, dc).total
    if dc is None or stealth >= dc:
        play.emit(EffectImposed(one.id, Effect(HIDING, amount=stealth)))
    else:
        effects.lift(play, one.id, HIDING)


@verb("search", "Roll Perception, or another skill. It finds foes whose Stealth it meets.", cost="action")
def search(
    play: LondolonPlay,
    dc: Difficulty | None = None,
    *,
    skill: Skill = "perception",
    total: Number | None = None,
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
) -> None:
    one = take(play, "search")
    throw = d20.check_throw(play.state, one, SKILLS.get(skill, "wis"), skill, d20.Circumstances(adv, dis, mod, total))
    found = d20.roll_check(play, one.id, throw, dc).total
    for foe in play.state.opponents(one):
        if any(effect.name == HIDING and effect.amount <= found for effect in foe.effects):
            effects.lift(play, foe.id, HIDING)


@verb("use-object", "Use an object that needs an action, such as a potion or a lever.", cost="action")
def use_object(play: LondolonPlay, what: Quoted = "") -> None:
    take(play, "use-object", detail=what)

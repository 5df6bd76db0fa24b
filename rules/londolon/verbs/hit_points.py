"""The verbs that change hit points directly, and those for the dying."""

from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.events import Tested
from rules.core.language.kinds import Number, Several, Who
from rules.core.verbs import verb
from rules.londolon.arguments import DamageType, Points
from rules.londolon.mechanics import budget, d20
from rules.londolon.mechanics.amounts import roll_amount, roll_damage
from rules.londolon.mechanics.condition_rules import adjustment
from rules.londolon.mechanics.damage import DECIDING_SAVES, after_failures, land, living
from rules.londolon.mechanics.defences import qualities
from rules.londolon.mechanics.dying import DEATH_SAVE, set_vitals, stable, stop_dying
from rules.londolon.mechanics.healing import bolster, healable, restore
from rules.londolon.mechanics.hit_record import forget_blows
from rules.londolon.statblock import Damage
from rules.londolon.state import Hit, LondolonPlay, Payload

_DEATH_SAVE_DC = 10


@verb("damage", "Deal damage. Defences, temporary hit points and concentration apply.", key="d", on_selection=True)
def damage(
    play: LondolonPlay,
    targets: Several,
    amount: Points,
    type_: DamageType = "",
    *,
    magical: bool = False,
    silvered: bool = False,
    adamantine: bool = False,
    half: bool = False,
    crit: bool = False,
) -> None:
    forget_blows(play)
    hurts = roll_damage(play, play.named, [Damage(amount, type_)], critical=crit)
    impact = Payload(hurts, (), qualities(magical=magical, silvered=silvered, adamantine=adamantine), crit)
    for who in living(play, targets):
        land(play, Hit(target=who, source=play.named, impact=impact.halved() if half else impact))


@verb("heal", "Give back hit points, up to the maximum. It brings round the dying.", key="h", on_selection=True)
def heal(play: LondolonPlay, targets: Several, amount: Points) -> None:
    patients = healable(play, targets)
    points = roll_amount(play, play.named, amount, "healing")
    for who in patients:
        restore(play, who, points)


@verb("temp", "Give temporary hit points. They do not stack: the higher stays.", key="t", on_selection=True)
def temp(play: LondolonPlay, targets: Several, amount: Points) -> None:
    points = roll_amount(play, play.named, amount, "temporary hit points")
    for who in living(play, targets):
        bolster(play, who, points)


@verb("deathsave", "Roll for a dying hero: 10 succeeds, a 1 counts twice, a 20 gives 1 HP.", aliases=("death-save",))
def deathsave(
    play: LondolonPlay,
    who: Who | None = None,
    *,
    total: Number | None = None,
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
) -> None:
    one = play.actor if who is None else play[who]
    if one.sheet.status != "dying":
        raise NotUnderstood(f"{one.name} is {one.sheet.status}, and only the dying make death saves")
    change = adjustment(play.state, one, "saves", None, ("death",))
    throw = d20.prepare(DEATH_SAVE, (), change, d20.Circumstances(adv, dis, mod, total))
    roll = throw.make(play, one.id, _DEATH_SAVE_DC)
    # Nothing is usually added to a death save, so a called 1 or 20 is the face.
    face = roll.natural or roll.total
    succeeded = face == 20 or (face != 1 and roll.total >= _DEATH_SAVE_DC)
    play.emit(Tested(one.id, throw.purpose, roll, _DEATH_SAVE_DC, d20.verdict(succeeded), "DC"))
    budget.note_chore(play, one.id, DEATH_SAVE)
    vitals = one.sheet.vitals
    if face == 20:
        restore(play, one.id, 1)
    elif not succeeded:
        set_vitals(play, one.id, after_failures(vitals, 2 if face == 1 else 1))
    elif vitals.successes + 1 < DECIDING_SAVES:
        set_vitals(play, one.id, changed(vitals, successes=vitals.successes + 1))
    else:
        set_vitals(play, one.id, stable(vitals))


@verb("stabilize", "Stop a hero dying. They stay unconscious at 0 hit points.", aliases=("stabilise",))
def stabilize(play: LondolonPlay, targets: Several) -> None:
    stop_dying(play, targets)


@verb("kill", "Mark creatures as dead, whatever their hit points.")
def kill(play: LondolonPlay, targets: Several) -> None:
    for who in living(play, targets):
        vitals = play[who].sheet.vitals
        set_vitals(play, who, changed(vitals, hp=vitals.hp and 0, status="dead"))

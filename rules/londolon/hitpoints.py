"""The verbs that change hit points directly, and those for the dying."""

from collections.abc import Sequence

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked, Tested
from rules.core.language.kinds import Number, Several, Who
from rules.core.verbs import verb
from rules.londolon import afflictions, budget, d20, harm
from rules.londolon.arguments import DamageType, Points
from rules.londolon.blows import Blow, Impact, Vitals
from rules.londolon.conditions import rules_on
from rules.londolon.defences import qualities
from rules.londolon.sheet import Fighter, LondolonPlay
from rules.londolon.statblock import Damage
from rules.londolon.vitals import Bolstered, VitalsSet

DEATH_SAVE = "death save"
_DEATH_SAVE_DC = 10


def living(play: LondolonPlay, targets: Sequence[Id]) -> list[Id]:
    """Leave the dead out of a group. If there is nobody else, say so."""
    alive = [who for who in targets if not play[who].sheet.finished]
    if targets and not alive:
        play.emit(Remarked(f"{play[targets[0]].name} is dead already"))
    return alive


def healable(play: LondolonPlay, targets: Sequence[Id]) -> Sequence[Id]:
    if alive := [who for who in targets if not play[who].sheet.finished]:
        return alive
    play.forbid(f"{play[targets[0]].name} is dead, and healing does nothing for the dead")
    return targets


def bolster(play: LondolonPlay, who: Id, points: int) -> None:
    one = play[who]
    if points > one.sheet.temp_hp:
        play.emit(Bolstered(who, changed(one.sheet.vitals, temp_hp=points)))
    else:
        play.emit(Remarked(f"{one.name} keeps {one.sheet.temp_hp} temporary hit points: they do not stack"))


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
    harm.forget_blows(play)
    hurts = harm.roll_damage(play, play.named, [Damage(amount, type_)], critical=crit)
    impact = Impact(hurts, (), qualities(magical=magical, silvered=silvered, adamantine=adamantine), crit)
    for who in living(play, targets):
        harm.land(play, Blow(target=who, source=play.named, impact=impact.halved() if half else impact))


@verb("heal", "Give back hit points, up to the maximum. It brings round the dying.", key="h", on_selection=True)
def heal(play: LondolonPlay, targets: Several, amount: Points) -> None:
    patients = healable(play, targets)
    points = harm.roll_amount(play, play.named, amount, "healing")
    for who in patients:
        harm.restore(play, who, points)


@verb("temp", "Give temporary hit points. They do not stack: the higher stays.", key="t", on_selection=True)
def temp(play: LondolonPlay, targets: Several, amount: Points) -> None:
    points = harm.roll_amount(play, play.named, amount, "temporary hit points")
    for who in living(play, targets):
        bolster(play, who, points)


def _set_vitals(play: LondolonPlay, who: Id, vitals: Vitals) -> None:
    play.emit(VitalsSet(who, vitals))
    afflictions.follow_status(play, who)


def _stable(vitals: Vitals) -> Vitals:
    return changed(vitals, hp=vitals.hp and 0, status="stable", successes=0, failures=0)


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
    leans = [(name, rule.saves) for name, rule in rules_on(one)]
    throw = d20.prepare(DEATH_SAVE, (), leans, d20.Circumstances(adv, dis, mod, total)).with_spells_on(one)
    roll = throw.make(play, one.id, _DEATH_SAVE_DC)
    # Nothing is usually added to a death save, so a called 1 or 20 is the face.
    face = roll.natural or roll.total
    succeeded = face == 20 or (face != 1 and roll.total >= _DEATH_SAVE_DC)
    play.emit(Tested(one.id, throw.purpose, roll, _DEATH_SAVE_DC, d20.verdict(succeeded), "DC"))
    budget.note_chore(play, one.id, DEATH_SAVE)
    vitals = one.sheet.vitals
    if face == 20:
        harm.restore(play, one.id, 1)
    elif not succeeded:
        _set_vitals(play, one.id, harm.after_failures(vitals, 2 if face == 1 else 1))
    elif vitals.successes + 1 < harm.DECIDING_SAVES:
        _set_vitals(play, one.id, changed(vitals, successes=vitals.successes + 1))
    else:
        _set_vitals(play, one.id, _stable(vitals))


def owes_death_save(one: Fighter) -> bool:
    return one.sheet.status == "dying" and {DEATH_SAVE, budget.FELL}.isdisjoint(one.sheet.spent.chores)


def note_missed_death_save(play: LondolonPlay, one: Fighter) -> None:
    if owes_death_save(one):
        play.emit(Remarked(f"{one.name} rolled no death save: deathsave {one.tag} rolls it now"))


def stop_dying(play: LondolonPlay, targets: Sequence[Id]) -> None:
    dying = [who for who in targets if play[who].sheet.status == "dying"]
    if not dying:
        play.forbid(f"{play[targets[0]].name} is {play[targets[0]].sheet.status}, and only the dying can be stabilized")
    for who in dying or targets:
        _set_vitals(play, who, _stable(play[who].sheet.vitals))


@verb("stabilize", "Stop a hero dying. They stay unconscious at 0 hit points.", aliases=("stabilise",))
def stabilize(play: LondolonPlay, targets: Several) -> None:
    stop_dying(play, targets)


@verb("kill", "Mark creatures as dead, whatever their hit points.")
def kill(play: LondolonPlay, targets: Several) -> None:
    for who in living(play, targets):
        vitals = play[who].sheet.vitals
        _set_vitals(play, who, changed(vitals, hp=vitals.hp and 0, status="dead"))

"""Hit points, armour class and ability scores, for the systems that have them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Bonus, Dice, sum_of
from rules.core.encounter import AnyCombatant, AnyEncounter, Id, Sheet
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Voice
from rules.core.initiative import INIT_KEY
from rules.core.language.kinds import COUNT, Kind, Scope, one_of, read_whole, whole
from rules.core.library.sheet_format import Written
from rules.core.play import AnyPlay
from rules.core.text import listed, quote
from rules.core.verbs import Key
from rules.core.views import Health, Tone

ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ABILITIES = tuple(name[:3] for name in ABILITY_NAMES)
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")

ABILITY = one_of(*ABILITIES, label="ABILITY", aliases=dict(zip(ABILITY_NAMES, ABILITIES, strict=True)))
AbilityName = Annotated[str, ABILITY]


@frozen(slots=False, kw_only=True)
class Body(Sheet):
    """None marks a number that the GM does not know. With no hit points known, `taken` counts damage up."""

    hp: int | None = None
    max_hp: int | None = None
    taken: int = 0
    ac: int | None = None
    speed: int = 30
    size: str = "medium"
    # In the order of ABILITIES.
    scores: tuple[int, ...] = (10,) * len(ABILITIES)

    def score(self, ability: str) -> int:
        return self.scores[ABILITIES.index(ability)]


B = TypeVar("B", bound=Body)


@frozen
class HitPoints:
    """The value of `hp=`: `20`, `12/20`, or `roll`, which leaves both None."""

    current: int | None = None
    maximum: int | None = None

    def __str__(self) -> str:
        return "/".join(str(each) for each in (self.current, self.maximum) if each is not None) or "roll"


def _read_hit_points(text: str, scope: Scope) -> HitPoints:
    if text.lower() == "roll":
        return HitPoints()
    current, slash, maximum = text.partition("/")
    points = HitPoints(read_whole(current), read_whole(maximum, least=1) if slash else None)
    if points.current and points.maximum and points.current > points.maximum:
        raise NotUnderstood(f"{current} is more than the maximum of {maximum}")
    return points


BODY_KEYS = (
    Key("hp", Kind("N", _read_hit_points, lambda scope: ["roll"]), "Hit points: `20`, `12/20`, or `roll`."),
    Key("max-hp", whole(1), "Maximum hit points."),
    Key("ac", whole(-99, 999), "Armour class."),
    INIT_KEY,
    Key("speed", COUNT, "Feet of normal movement. The default is 30."),
    Key("size", one_of(*SIZES, label="SIZE"), "From `tiny` to `colossal`. The default is `medium`."),
    *(Key(name[:3], whole(1, 99), f"{name.capitalize()} score. The default is 10.") for name in ABILITY_NAMES),
)


def average_hit_points(hit_dice: Dice) -> int:
    return max(1, int(hit_dice.mean))


def wants_hit_dice(keys: Mapping[str, Any]) -> bool:
    return keys.get("hp") == HitPoints()


def with_body(sheet: B, keys: Mapping[str, Any], *, fresh: bool, rolled_hp: int | None = None) -> B:
    """Apply BODY_KEYS. Pass `rolled_hp` if `wants_hit_dice`. The system must then work out `status` again.

    On a new sheet `hp=N` is also the maximum. Later it sets the current figure, and raises a lower maximum.
    """
    points: HitPoints = HitPoints(rolled_hp, rolled_hp) if rolled_hp is not None else keys.get("hp", HitPoints())
    hp, max_hp = sheet.hp, keys.get("max-hp", points.maximum)
    if points.current is not None:
        hp = points.current
        max_hp = max_hp or max(hp, 0 if fresh else sheet.max_hp or 0)
        if max_hp < 1:
            raise NotUnderstood(f"hp={hp} needs a maximum too, as in hp={hp}/20")
    elif max_hp is not None and (hp is None or fresh):
        hp = max(0, max_hp - sheet.taken)
    max_hp = max_hp or sheet.max_hp
    return changed(
        sheet,
        hp=hp if hp is None or max_hp is None else min(hp, max_hp),
        max_hp=max_hp,
        taken=sheet.taken if hp is None else 0,
        ac=keys.get("ac", sheet.ac),
        speed=keys.get("speed", sheet.speed),
        size=keys.get("size", sheet.size),
        scores=tuple(keys.get(ability, score) for ability, score in zip(ABILITIES, sheet.scores, strict=True)),
    )


def body_fields(combatant: AnyCombatant) -> dict[str, Any]:
    """A body's part of the `state` query."""
    sheet: Body = combatant.sheet
    return {
        "initiative": combatant.initiative,
        "hp": sheet.hp,
        "max_hp": sheet.max_hp,
        "damage_taken": sheet.taken if sheet.hp is None or sheet.max_hp is None else sheet.max_hp - sheet.hp,
        "ac": sheet.ac,
    }


def body_health(sheet: Body) -> Health:
    if sheet.hp is None or sheet.max_hp is None:
        share, figures = (0.0 if sheet.finished else None), (f"{sheet.taken} taken" if sheet.taken else "")
        words = "hurt" if sheet.taken else "unhurt"
    else:
        share, figures = max(0, sheet.hp) / sheet.max_hp, f"{sheet.hp}/{sheet.max_hp}"
        words = "unhurt" if share >= 1 else "hurt" if share > 0.5 else "bloodied" if share > 0.25 else "barely standing"
    return Health(share, figures, words if sheet.status == "up" else sheet.status)


@frozen
class ArmourLearned(Event):
    tag = "armour-learned"
    who: Id
    ac: int

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        sheet: Body = state[self.who].sheet
        return state.with_sheet(self.who, changed(sheet, ac=self.ac))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} has AC {self.ac}"

    def tone(self) -> Tone:
        return "dim"


def ask_whether_hit(play: AnyPlay, attacker: Id, target: Id, total: int, shifts: Sequence[Bonus]) -> bool | None:
    """Settle an attack on an unknown AC. None means that the table gave the AC, which is now on the sheet.

    A player answers from their own sheet, so whatever `shifts` the AC just now is worked into the total instead.
    """
    name = play[target].name
    missing = f"{name}'s AC is not known: set {quote(name)} ac=N"
    question = f"{play[attacker].name} attacks. Does {total - sum_of(shifts)} hit {name}"
    allowances = listed(f"{reason} {amount:+}" for reason, amount in shifts)
    question += f"'s usual AC? That is {total}, allowing for {allowances}" if shifts else "?"
    answer = play.ask(f"{name}: AC", question, "y, n, or the AC", otherwise=missing).lower()
    if answer in ("y", "yes", "hit", "n", "no", "miss"):
        return answer in ("y", "yes", "hit")
    if not answer.isdecimal():
        raise NotUnderstood("Answer y, n, or the AC as a number")
    play.emit(ArmourLearned(target, read_whole(answer, most=999)))
    return None


def body_written(sheet: Body) -> Written:
    return {
        "size": sheet.size,
        "ac": sheet.ac,
        "hp": sheet.hp if sheet.hp == sheet.max_hp else f"{sheet.hp}/{sheet.max_hp}",
        "speed": sheet.speed,
        **{ability: max(1, score) for ability, score in zip(ABILITIES, sheet.scores, strict=True)},
    }


def body_summary(sheet: Body) -> dict[str, Any]:
    return {
        "ac": sheet.ac,
        "hp": sheet.max_hp,
        "current_hp": sheet.hp,
        "speed": sheet.speed,
        "scores": dict(zip(ABILITIES, sheet.scores, strict=True)),
    }

"""`solo`: one fight after another, for a rested party against foes that run themselves."""

from collections.abc import Sequence
from typing import Annotated

from attrs import frozen

from rules.core import roster
from rules.core.autopilot.loop import Pilot, sides_left
from rules.core.autopilot.verb import too_few_numbers
from rules.core.copying import changed
from rules.core.delve import GOING
from rules.core.encounter import PARTY, AnyCombatant, AnyEncounter, Combatant, Id, Sheet
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.history.redecide import Retake
from rules.core.language.kinds import one_of
from rules.core.options import Option, OptionSet
from rules.core.play import AnyPlay
from rules.core.text import listed
from rules.core.verbs import Command, verb
from rules.core.views import Tone

# How often the party wins when the autopilot plays it.
DIFFICULTIES = {"easy": 0.9, "fair": 0.7, "hard": 0.5, "deadly": 0.25}
USUAL_DIFFICULTY = "fair"
OFF = "off"
SOLO = Option("solo", OFF, one_of(OFF, *DIFFICULTIES), "The save opens in solo mode, and fights are this hard.")
FOES_TURNS = Option(
    "foes-turns", "sum", one_of("sum", "step"), "In solo mode, `step` shows each of the foes' turns, one to a key."
)
_SEEDS = 1_000_000
LARGEST_PARTY = 6

# A difficulty, its foes, and the party's chance against them.
_Draw = tuple[str, Sequence[AnyCombatant], float]


@frozen
class PartyRefreshed(PublicEvent):
    tag = "party-refreshed"
    members: tuple[Combatant[Sheet], ...]

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, combatants={**state.combatants, **{one.id: one for one in self.members}})

    def tell(self, voice: Voice) -> str:
        return f"Back to full strength: {listed(voice.name(one.id) for one in self.members)}"

    def tone(self) -> Tone:
        return "good"


@frozen
class FoesDrawn(Event):
    tag = "foes-drawn"
    difficulty: str
    percent_won: int

    def tell(self, voice: Voice) -> str:
        return f"{self.difficulty.capitalize()}: the party has about a {self.percent_won}% chance"

    def tone(self) -> Tone:
        return "dim"


@verb("solo", "Rest the party, and start a fight against random foes that run themselves.")
def solo(play: AnyPlay, difficulty: Annotated[str, one_of(*DIFFICULTIES)] = "") -> None:
    require_party(play)
    seed = play.dice.face(_SEEDS)
    clear_the_field(play)
    refresh_party(play, [one.id for one in play.state.present()])
    difficulty = settle_difficulty(play, difficulty)
    difficulty, foes, won = _drawn_before(play) or _draw(play, difficulty, seed)
    roster.enlist(play, foes)
    play.emit(FoesDrawn(difficulty, round(100 * won)))
    play.system.solo.open_fight(play, "")
    Pilot(play, [one.id for one in play.state.present() if one.auto]).play_on()
    play.result = {"difficulty": difficulty, "party_wins": won}


def settle_difficulty(play: AnyPlay, asked: str) -> str:
    """Make this a solo save, as hard as was asked or else as it was. Everyone must be able to fight unattended."""
    if why := too_few_numbers(play.system, play.state):
        raise NotUnderstood(why)
    setting = SOLO.of(play.state)
    difficulty = asked or (USUAL_DIFFICULTY if setting == OFF else setting)
    if difficulty != setting:
        play.emit(OptionSet(SOLO.name, difficulty))
    return difficulty


def _draw(play: AnyPlay, difficulty: str, seed: int) -> _Draw:
    from statistics import NormalDist

    from rules.solo.random_foes import Draw, roaming
    from rules.solo.strength import Scales

    system, state = play.system, play.state
    scales = Scales(system, state, state.present())
    draw = Draw(system, scales, NormalDist().inv_cdf(DIFFICULTIES[difficulty]))
    if not (foes := draw.of_one_kind(roaming(system, state, f"solo:{seed}"))):
        raise NotUnderstood(f"{system.title} has no creature that makes a fight of it with this party")
    return difficulty, foes, round(scales.chance(foes), 2)


def _drawn_before(play: AnyPlay) -> _Draw | None:
    """When an earlier step is amended, the foes stand, as dice do."""
    foes: Sequence[AnyCombatant] = ()
    for event in play.earlier if isinstance(play, Retake) else ():
        if isinstance(event, roster.Added):
            foes = event.combatants
        elif isinstance(event, FoesDrawn):
            return event.difficulty, foes, event.percent_won / 100
    return None


def require_party(play: AnyPlay) -> None:
    state = play.state
    party = sum(one.side == PARTY for one in state.present())
    if not party:
        raise NotUnderstood("There is nobody to play: pc adds a hero")
    if party > LARGEST_PARTY:
        raise NotUnderstood(f"The limit is {LARGEST_PARTY} in a solo party, and this one has {party}")
    if SOLO.of(state) == OFF:
        if state.fight or any(one.side != PARTY for one in state.combatants.values()):
            play.forbid(f"This is not a solo save, and {play.command.verb.name} removes everyone but the party")
    elif state.delve and state.delve.ending == GOING:
        play.forbid("This delve is not over: onward goes on with it, and retreat gives it up")
    elif state.round and len(sides_left(play.system, state)) > 1:
        play.forbid("This fight is not over")


def clear_the_field(play: AnyPlay) -> None:
    """The fallen are left for `end` to retire. The rest go before it, so that it frees their tags too."""

    def remove(*, fallen: bool) -> None:
        for one in play.state.combatants.values():
            if one.side != PARTY and (fallen or not one.sheet.finished):
                roster.take_out(play, one.id)

    if play.state.round:
        remove(fallen=False)
        play.do(Command(play.system.verbs["end"], force=play.command.force))
    remove(fallen=True)


def refresh_party(play: AnyPlay, members: Sequence[Id]) -> None:
    sheet_format, party = play.system.sheet_format(), [play[who] for who in members]
    rested = [changed(one, sheet=sheet_format.rested(one.sheet), effects=()) for one in party]
    if rested != party:
        play.emit(PartyRefreshed(tuple(rested)))

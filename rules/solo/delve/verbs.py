"""`delve`, `choose`, `onward`, `exploit` and `retreat`. Every fight loads this, so each imports the rest itself."""

from typing import Annotated

from rules.core.delve import GOING, Delve
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Kind, Scope, one_of, whole
from rules.core.play import AnyPlay
from rules.core.roster import Removed
from rules.core.text import did_you_mean, either, fold, shorten
from rules.core.verbs import verb
from rules.solo.delve.events import DelveBegan, Narrated, delve_of
from rules.solo.quick_fight import DIFFICULTIES, require_party, settle_difficulty

_FEWEST_SCENES, _MOST_SCENES = 6, 8


def _themes(scope: Scope) -> list[str]:
    from rules.solo.delve.theme import theme_names

    return theme_names(scope.store)


def _read_theme(text: str, scope: Scope) -> str:
    names, wanted = _themes(scope), fold(text)
    fitting = [name for name in names if name == wanted] or [name for name in names if name.startswith(wanted)]
    if len(fitting) != 1 or (wanted in DIFFICULTIES and fitting != [wanted]):
        advice = did_you_mean(text, (*names, *DIFFICULTIES)) or f": choose {either(names)}"
        raise NotUnderstood(f'There is no theme "{shorten(text)}"{advice}')
    return fitting[0]


def _going(play: AnyPlay) -> Delve:
    if (current := delve_of(play.state)).ending != GOING:
        raise NotUnderstood(f"This delve is {current.ending}: delve begins another")
    return current


@verb("delve", "Begin a run of linked scenes, with a goal and a last foe. Wounds and spent spells carry over.")
def delve(
    play: AnyPlay,
    theme: Annotated[str, Kind("THEME", _read_theme, _themes)] = "",
    difficulty: Annotated[str, one_of(*DIFFICULTIES)] = "",
) -> None:
    from rules.solo.delve import fights, party, scenes
    from rules.solo.delve.theme import bundled_names, load_theme

    require_party(play)
    last = play.state.delve
    others = [name for name in bundled_names() if not last or name != last.theme.name]
    count = _FEWEST_SCENES + play.dice.face(_MOST_SCENES - _FEWEST_SCENES + 1) - 1
    name = theme or others[play.dice.face(len(others)) - 1]
    chosen = load_theme(play.store, name, play.system.name)
    if name in play.store.themes():
        # A slip in the player's own file is better found now than at the last door.
        list(fights.drafts(play, chosen, dict.fromkeys(sum(chosen.bands, chosen.leaders))))
    fights.clear_up(play)
    if not party.living(play):
        raise NotUnderstood("Nobody is left alive: pc adds a hero")
    for one in play.state.present():
        if one.sheet.finished:
            play.emit(Removed(one.id))
        elif not one.fighting:
            play.system.solo.revive(play, one.id)
    difficulty = settle_difficulty(play, difficulty)
    for one in play.state.present():
        play.system.solo.provision(play, one.id)
    play.emit(DelveBegan(chosen, difficulty, count))
    play.emit(Narrated(chosen.opening))
    play.emit(Narrated(chosen.goal, "strong"))
    scenes.fork(play)
    _report(play)


def _report(play: AnyPlay) -> None:
    play.result = delve_of(play.state).summary(play.state)


def _advance(play: AnyPlay, number: int = 0) -> None:
    from rules.solo.delve import scenes

    current = _going(play)
    choices = () if play.state.round or current.status(play.state) != GOING else current.choices
    if number > len(choices):
        raise NotUnderstood(
            f"The choices run from 1 to {len(choices)}" if choices else "There is nothing to choose now"
        )
    if choices:
        scenes.take(play, choices[number - 1] if number else next(each for each in choices if each.default))
    else:
        scenes.close_fight(play)


@verb("choose", "In a delve, take a choice by its number, or the default. After a fight, go on to the next choice.")
def choose(play: AnyPlay, number: Annotated[int, whole(1)] = 0) -> None:
    _advance(play, number)
    _report(play)


@verb("onward", "Go on to the delve's next scene, taking the default at each choice. It stops when a fight begins.")
def onward(play: AnyPlay) -> None:
    scene = _going(play).scene
    _advance(play)
    while (now := delve_of(play.state)).ending == GOING and not play.state.round:
        if now.scene > scene and not now.visited[-1].zones:
            break
        _advance(play)
    _report(play)


@verb("exploit", "In a delve's fight, spend an action to use what is in your zone.")
def exploit(play: AnyPlay) -> None:
    from rules.solo.delve import fights

    _going(play)
    fights.use_feature(play)


@verb("retreat", "Give up the delve, and keep what you have gained. Leaving a fight risks a parting blow.")
def retreat(play: AnyPlay) -> None:
    from rules.solo.delve import scenes

    _going(play)
    scenes.retreat(play)
    _report(play)

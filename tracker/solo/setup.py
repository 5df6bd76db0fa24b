"""From the start screen to a first fight: a hero, then a difficulty."""

from collections.abc import Sequence
from functools import partial

from rules.core.errors import Refusal
from rules.core.game import Game
from rules.core.language.lexer import split_words
from rules.core.system import AnySystem
from rules.core.text import fold, listed, quote
from rules.registry import load_system
from rules.solo.quick_fight import DIFFICULTIES, SOLO
from saves.examples import has_script, read_script
from saves.folders import new_save_path
from saves.library.store import Library
from saves.live_game import LiveGame
from tracker.fight.screen import Opener
from tracker.ui.drawing import Row, fit, text_of
from tracker.ui.menu import Item, Menu
from tracker.ui.stack import ScreenStack

_ODDS_IN_WORDS = {"easy": "9 times in 10", "fair": "7 times in 10", "hard": "half the time", "deadly": "1 time in 4"}
# A summary means reading the sheet, and a library can hold thousands.
_MOST_SUMMARISED = 50


def _ready_made(system: str) -> dict[str, list[str]]:
    """The commands that make each hero. A `pc` line begins one, and the lines after it are theirs too."""
    heroes: dict[str, list[str]] = {}
    script = f"{system}-heroes"
    for command in read_script(script)[1] if has_script(script) else ():
        verb, name, *_ = split_words(command)
        if verb.bare == "pc":
            commands = heroes[name.text] = []
        commands.append(command)
    return heroes


def _summary(system: AnySystem, library: Library, commands: Sequence[str]) -> Row:
    game = Game(system, store=library)
    try:
        for command in commands:
            game.run(command)
    except Refusal as refusal:
        return [(str(refusal), "warn")]
    hero, *others = party = game.state.present()
    if others:
        return [(listed(one.name for one in party), "dim")]
    if missing := system.tactics.missing(hero):
        return [(f"has no {listed(missing)} yet", "warn")]
    headline = "".join(map(text_of, system.sheet_lines(game.state, hero)[:1]))
    abilities = ", ".join(offer.label for offer in system.shortcuts(game.state, hero))
    return [(" · ".join(filter(None, (headline, abilities))), "dim")]


def choose_hero(stack: ScreenStack, screen_for: Opener, system_name: str) -> None:
    system = load_system(system_name)
    library = Library(system)
    own = {
        each.name: [f"pc {quote(each.name)}"] for each in library.listings(system.sheet_format().listing) if each.hero
    }
    # `pc` would build on a namesake in the library, so that one stands in for the ready-made hero.
    ready = {name: lines for name, lines in _ready_made(system_name).items() if fold(name) not in map(fold, own)}
    parties = {name: [f"party {quote(name)}"] for name in library.parties()}
    sources = (("", ready), ("yours", own), ("party", parties))
    heroes = [(source, name, commands) for source, each in sources for name, commands in each.items()]
    if not heroes:
        raise Refusal(f"{system.title} has no ready-made heroes: make one with pc in any fight, then keep it")
    width = min(24, max(len(name) for _, name, _ in heroes)) + 2
    items = [
        Item(
            name,
            [
                *fit([(name, "strong")], width),
                (f"{source} " if source else "", "accent"),
                *(_summary(system, library, commands) if index < _MOST_SUMMARISED else ()),
            ],
            partial(_choose_difficulty, stack, screen_for, system_name, name, commands),
            "To play a hero of your own, make one with pc in any fight, then keep it.",
        )
        for index, (source, name, commands) in enumerate(heroes)
    ]
    stack.open(Menu(stack, f"Solo · {system.title} · who will you be?", items))


def _choose_difficulty(stack: ScreenStack, screen_for: Opener, system: str, hero: str, commands: Sequence[str]) -> None:
    items = [
        Item(
            name,
            [(f"{name.capitalize():9}", "strong"), (f"you win about {_ODDS_IN_WORDS[name]}", "dim")],
            partial(_begin, stack, screen_for, system, hero, [*commands, f"option {SOLO.name}={name}"]),
            "That is, if you play as well as the autopilot does.",
        )
        for name in DIFFICULTIES
    ]
    stack.open(Menu(stack, f"Solo · {hero} · how hard?", items))


def _begin(stack: ScreenStack, screen_for: Opener, system: str, hero: str, commands: Sequence[str]) -> None:
    save = LiveGame(new_save_path(f"{hero} solo"), system)
    try:
        for command in commands:
            save.run(command)
    finally:
        stack.open(screen := screen_for(stack, save))
    screen.run("solo")

"""The heroes whom a solo player can choose from: ready-made ones, and those in the library."""

from collections.abc import Sequence

from attrs import frozen

from rules.core.errors import Refusal
from rules.core.language.lexer import split_words
from rules.core.system import AnySystem
from rules.core.text import fold, quote
from saves.examples import has_script, read_script
from saves.library.store import Library
from tracker.heroes.builder import summary
from tracker.ui.drawing import Row, fit

# A summary means reading the sheet, and a library can hold thousands.
_MOST_SUMMARISED = 50
# For recruits. One whose name is in the library takes the next, since `pc` would build on the namesake.
_NAMES = (
    *("Aldous", "Brida", "Corwin", "Dagny", "Emrys", "Fenna", "Garrick", "Hesper", "Ivo", "Jorun", "Kester", "Linnet"),
    *("Marek", "Nessa", "Osric", "Petra", "Runa", "Sorrel", "Tobias", "Una", "Varek", "Wynn", "Yorick", "Zora"),
)


@frozen
class Pick:
    """A hero or a party, and the commands that bring them into a save."""

    name: str
    commands: Sequence[str]
    source: str = ""
    # Said in place of a summary, for a sheet that would be slow to build.
    about: str = ""


def ready_made(system: str) -> list[Pick]:
    """From the system's script. A `pc` line begins a hero, and the lines after it are theirs too."""
    heroes: dict[str, list[str]] = {}
    script = f"{system}-heroes"
    for command in read_script(script)[1] if has_script(script) else ():
        verb, name, *_ = split_words(command)
        if verb.bare == "pc":
            commands = heroes[name.text] = []
        commands.append(command)
    return [Pick(name, commands) for name, commands in heroes.items()]


def recruits(system: AnySystem, level: int, taken: Sequence[str] = ()) -> list[Pick]:
    """One of each class at this level, or nothing if the system has no levels."""
    used = set(map(fold, taken))
    names = (name for suffix in ("", " II", " III") for each in _NAMES if fold(name := each + suffix) not in used)
    return [
        Pick(name, [f"pc {quote(name)} {keys}"], about=f"{calling}, level {level}")
        for (calling, keys), name in zip(system.solo.recruits(level).items(), names, strict=False)
    ]


def picks(system: AnySystem, library: Library, level: int | None = None) -> list[Pick]:
    """With a `level`, recruits of that level take the place of the ready-made heroes, if there are any."""
    kept = [each.name for each in library.listings(system.sheet_format().listing) if each.hero]
    own = [Pick(name, [f"pc {quote(name)}"], "yours") for name in kept]
    # `pc` would build on a namesake in the library, so that one stands in for the ready-made hero.
    ready = [each for each in ready_made(system.name) if fold(each.name) not in map(fold, kept)]
    parties = [Pick(name, [f"party {quote(name)}"], "party") for name in library.parties()]
    if level is None:
        return [*ready, *own, *parties]
    return [*own, *parties, *(recruits(system, level, kept) or ready)]


def rows(system: AnySystem, library: Library, offered: Sequence[Pick]) -> list[Row]:
    def about(place: int, pick: Pick) -> Row:
        if pick.about or place >= _MOST_SUMMARISED:
            return [(pick.about, "dim")]
        return _summary(system, library, pick.commands)

    width = min(24, max((len(each.name) for each in offered), default=0)) + 2
    return [
        [*fit([(each.name, "strong")], width), (each.source and f"{each.source} ", "accent"), *about(place, each)]
        for place, each in enumerate(offered)
    ]


def _summary(system: AnySystem, library: Library, commands: Sequence[str]) -> Row:
    try:
        return summary(system, library, commands)
    except Refusal as refusal:
        return [(str(refusal), "warn")]

"""What a large library costs: start-up, a key in its search, and importing.

Start-up is launch to the first screen in a real terminal, the least of several runs taken in turn. A key is the
desk's work for it and one whole drawing, as a median. Import is the CPU time to read and store, per creature.
"""

import os
import statistics
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from unittest.mock import patch

from saves.library.import_batch import read_files
from tests.bench.figures import Ratio, report
from tests.keyboard import Keyboard, Terminal, split_keys

CREATURES, FEWER = 5000, 500
LAUNCHES = 21
SIZE = (120, 40)
SEARCH = "ash wolf⌫⌫⌫⌫⌫⌫⌫⌫gob↓↓⌫⌫⌫→→⇥e<ctrl+u>"
_PLACES = ["Ash", "Bog", "Cave", "Dune", "Elder", "Frost", "Grave", "Hill", "Iron", "Jade"]
_BEASTS = ["Wolf", "Goblin", "Wight", "Drake", "Ooze", "Stalker", "Hag", "Troll", "Imp", "Crawler"]
_TYPES = ["beast", "humanoid", "undead", "dragon", "fiend"]
_BLOCK = """\
## {name}
*Medium {type}, neutral*
**Armor Class** 14
**Hit Points** {hp}
**Speed** 30 ft.
**Challenge** {cr}

***Keen Nose.*** It has advantage on Wisdom (Perception) checks that rely on smell.
### Actions
***Multiattack.*** It makes two claw attacks.

***Claw.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 7 (1d8 + {hp}) slashing damage.

***Breath (Recharge 5-6).*** Each creature in a {hp}-foot cone must make a DC 13 Dexterity saving throw, taking
21 (6d6) fire damage on a failed save, or half as much damage on a successful one.

"""


def bestiary(folder, count):
    names = (f"{place} {beast} {number}" for number, place, beast in product(range(count), _PLACES, _BEASTS))
    blocks = (
        _BLOCK.format(name=name, type=_TYPES[at % len(_TYPES)], hp=10 + at % 900, cr=at % 21)
        for at, name in zip(range(count), names, strict=False)
    )
    path = folder / f"{count}.md"
    path.write_text("".join(blocks), encoding="utf-8")
    return path


def at_home(home):
    return patch.dict(os.environ, AFFRAY_HOME=str(home))


def import_each(path, home, count):
    with at_home(home):
        began = time.process_time()
        assert read_files([path]).store().new == count
        return (time.process_time() - began) * 1e3 / count


def start_up(save, home):
    began = time.perf_counter()
    with Terminal(save, size=SIZE, AFFRAY_HOME=str(home)) as terminal:
        terminal.wait_for("Round 1")
        return (time.perf_counter() - began) * 1e3


def key_times(keyboard, keys):
    for key in split_keys(keys):
        began = time.perf_counter()
        keyboard.stack.press(key)
        keyboard.stack.draw(*SIZE)
        yield (time.perf_counter() - began) * 1e3


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        full, empty = folder / "full", folder / "empty"
        import_each(bestiary(folder, 10), folder / "warm", 10)
        # One short import varies by a third, so five come before the long one and five after.
        short = bestiary(folder, FEWER)
        before = [import_each(short, folder / f"before{run}", FEWER) for run in range(5)]
        many = import_each(bestiary(folder, CREATURES), full, CREATURES)
        after = [import_each(short, folder / f"after{run}", FEWER) for run in range(5)]
        few = statistics.mean(before + after)
        yield Ratio(f"import, each of {CREATURES:,} / each of {FEWER}", many * 1e3, few * 1e3, 1.25, "µs")

        fighting, searching = [], []
        with at_home(full):
            keyboard = Keyboard.at_fight(folder / "keys.json", "add 12 goblin\nstart")
            for _ in range(5):
                fighting += key_times(keyboard, "n" * 24)
                keyboard.press("b")
                searching += key_times(keyboard, SEARCH)
                keyboard.press("⎋")
            keyboard.stack.quit()
            Keyboard.at_fight(save := folder / "start.json", "add 12 goblin\nstart").stack.quit()
        yield Ratio(
            f"key in a search of {CREATURES:,} / key in a fight", *map(statistics.median, (searching, fighting)), 2
        )

        starts = [(start_up(save, full), start_up(save, empty)) for _ in range(LAUNCHES)]
        yield Ratio(f"start with {CREATURES:,} in the library / with none", *map(min, zip(*starts, strict=True)), 1.1)


if __name__ == "__main__":
    sys.exit(report(measure()))

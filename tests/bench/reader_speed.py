"""No text makes the stat-block reader backtrack without bound: four times as much of it takes about four times as long.

Each unit is repeated, and put in each place that the reader and the text importer look at.
"""

import json
import sys
from contextlib import suppress
from time import process_time

from saves.errors import SaveError
from tests.bench.figures import Ratio, report
from tests.saves.importers.lurker import read, sample

UNITS = (
    *(" ", "\n", "*", "_", "(", "[[", "<b", "{{", "> ", "-", "1", "1d6+", "a", "Aa ", "Aa\n", "Aa. ", ", ", "&#", "|"),
    *(
        "DC 1 ",
        "AC 1\nHP 1\n",
        "Large beast, ",
        "\nArmor Class 1",
        "1 fire or ",
        "melee ",
        "is prone, ",
        "if ",
        "half ",
    ),
    *("At will: ", "day: a B", "Actions ", "one Bite or ", "replace ", "with ", "a-\n", "str 1 ", "fire, "),
)
OPENINGS = {
    "Multiattack": "It makes ",
    "Bite": "Melee Weapon Attack: +1 to hit. Hit: 1 fire ",
    "Gust": "DC 1 Dex save or ",
    "Spellcasting": "At will: ",
}
# Below the length at which the reader stops looking at an ability, and well above it.
SIZES = (1200, 6000)
GROWTH = 4


def in_abilities(run):
    actions = [{"name": name, "desc": opening + run} for name, opening in OPENINGS.items()]
    return json.dumps({"name": "Odd", "armor_class": 1, "hit_points": 1, "damage_resistances": run, "actions": actions})


PLACES = {
    "before a block": lambda run: run + sample("pasted.txt"),
    "among its figures": lambda run: sample("pasted.txt").replace("Skills", f"Skills {run}"),
    "after a block": lambda run: sample("pasted.txt") + run,
    "in its abilities": in_abilities,
}


def milliseconds(text):
    start = process_time()
    with suppress(SaveError):
        read(text)
    return (process_time() - start) * 1000


def slowest(place, size):
    texts = (place(unit * (size // len(unit))) for unit in UNITS)
    return max(min(milliseconds(text), milliseconds(text)) for text in texts)


def measure():
    read(in_abilities("warm up"))
    for name, place in PLACES.items():
        pairs = [(slowest(place, size * GROWTH), slowest(place, size)) for size in SIZES]
        larger, smaller = max(pairs, key=lambda pair: pair[0] / pair[1])
        yield Ratio(f"Worst repeated text {name}, x{GROWTH}", larger, smaller, target=GROWTH * 2)


if __name__ == "__main__":
    sys.exit(report(measure()))

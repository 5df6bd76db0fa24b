"""Small fights with known outcomes, kept as text. `traits.txt` says how one is written."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from tests.support import Table

HEROES = """
pc Aria hp=60 ac=15 str=16 dex=14 attack="Longsword +5 1d8+3 slashing" init=20
pc Ione hp=60 ac=12 dex=14 int=16 caster=int level=9 spell-dc=15 spell-attack=7 init=15
"""
_CHECK = re.compile(r"\? (\S+) (=|has|lacks) (.*)")


class Case(NamedTuple):
    name: str
    monster: str
    lines: list[str]

    def play(self):
        keys = "" if "init=" in self.monster else " init=25"
        table = Table("londolon", f"{HEROES}add {self.monster}{keys}\nstart")
        assert any(line[0] in "?!" for line in self.lines), "it checks nothing"
        for line in self.lines:
            if line.startswith("!"):
                table.refusal(line[1:].strip())
            elif line.startswith("?"):
                path, relation, written = _CHECK.fullmatch(line).groups()
                found, wanted = _look_up(table, path), _value(written)
                holds = found == wanted if relation == "=" else (wanted in found) == (relation == "has")
                assert holds, f"{line}, but it is {found!r} after {table.log}"
            else:
                table.run(line)
        return table


def _value(written):
    try:
        return json.loads(written)
    except ValueError:
        return written


def _look_up(table, path):
    if path == "log":
        return " | ".join(table.log)
    if path == "offer":
        return " | ".join(offer.label for offer in table.game.system.offers(table.game.state))
    state = table.state
    found = {**state, **{one["tag"]: one for one in state["combatants"]}, "result": table.last.result}
    for key in path.split("/"):
        found = found[key.replace("_", " ") if key not in found else key]
    return found


def read_cases(name):
    text = (Path(__file__).parent / name).read_text(encoding="utf-8")
    for block in re.split(r"^== ", re.sub(r"(?m)^#.*", "", text), flags=re.M)[1:]:
        heading, *lines = filter(None, map(str.strip, block.splitlines()))
        title, _, monster = heading.partition(": ")
        yield Case(title, monster, [step for line in lines for step in line.split(" ;; ")])

import re
from pathlib import Path

import pytest

from saves.importers.reading import read_text

PAGE = (Path(__file__).parents[3] / "docs" / "importing.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```(?:text|csv|toml)\n(.*?)^```$", PAGE, re.M | re.S)
HOLDS = [
    ("londolon", {"Mire Imp": 10}),
    ("orlandia", {"Bog Raider": 9, "Mother Sedge": 22, "Mud Crawler": 9}),
    ("londolon", {"Aria": 24, "Bron": 31}),
    ("londolon", {"Aria": 24, "Mire Imp": 10}),
]


@pytest.mark.parametrize(("example", "holds"), list(zip(EXAMPLES, HOLDS, strict=True)), ids=range(len(HOLDS)))
def test_each_example_in_the_manual_imports_cleanly(example, holds):
    system, hit_points = holds
    imported = read_text(example, "example", system)
    assert ({each.name: each.sheet.hp for each in imported.creatures}, imported.skipped) == (hit_points, ())

import re
from pathlib import Path

import pytest

from tests.rules.londolon.reader.gist import gist
from tests.saves.importers.lurker import read

PAGE = (Path(__file__).parents[3] / "docs" / "importing.md").read_text(encoding="utf-8")
FIFTH_EDITION = PAGE[PAGE.index("## Stat blocks as text") : PAGE.index("## CSV")]
EXAMPLES = [example for _, example in re.findall(r"^(`{3,4})\w+\n(.*?)^\1$", FIFTH_EDITION, re.M | re.S)]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_fifth_edition_example_in_the_manual_imports(example):
    imported = read(example)
    imp = imported.creatures[0]
    assert (imp.name, imp.sheet.ac, imp.sheet.max_hp, imported.skipped) == ("Mire Imp", 12, 10, ())
    assert gist(imp.sheet.ability("Claws")) == "+4 1d4+2 slashing"

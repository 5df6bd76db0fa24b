from pathlib import Path

import pytest

from tests.rules.londolon.reader.gist import gist, read

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit:"
BEAST = (
    f"Bite. {HIT} 5 (1d4 + 3) piercing damage.",
    f"Claws. {HIT} 5 (1d4 + 3) slashing damage.",
    "Tail Spike. Ranged Weapon Attack: +5 to hit, range 30 ft., one target. Hit: 4 (1d8) piercing damage.",
    "Spit Acid. Ranged Weapon Attack: +5 to hit, range 30 ft., one target. Hit: 4 (1d8) acid damage.",
    "Howl. Each foe must succeed on a DC 12 Wisdom saving throw or be frightened.",
    "Spellcasting. At will: shatter",
)
LINES = [
    line.replace("HIT", HIT)
    for line in Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]
WORDINGS = [(text, meaning.removeprefix("=>").strip()) for text, meaning in zip(LINES[::2], LINES[1::2], strict=True)]


@pytest.mark.parametrize(("text", "meaning"), WORDINGS)
def test_wording(text, meaning):
    assert gist(read(text, *BEAST)) == meaning

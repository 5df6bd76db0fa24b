import pytest

from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.library.key_values import KeyValues
from rules.core.library.transfer import packed
from rules.registry import SYSTEMS, load_system
from saves.importers import own_toml
from saves.importers.reading import read_text
from saves.library.edit_as_text import as_text, from_text
from tests.support import Table

LONDOLON = load_system("londolon")


def edited(name, old, new):
    original = LONDOLON.bestiary().creature(name)
    text = as_text(LONDOLON, original)
    assert old in text
    return original.sheet, from_text(LONDOLON, text.replace(old, new, 1), original).sheet


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_text_of_a_bundled_creature_reads_back_to_the_same_text(name):
    system = load_system(name)
    for each in list(system.bestiary().names())[::9]:
        text = own_toml.write(KeyValues(system), system.bestiary().creature(each))
        assert own_toml.write(KeyValues(system), read_text(text, "x.toml", name).creatures[0]) == text


def test_a_hero_made_with_keys_reads_back_the_same():
    game = Table(
        "londolon",
        "pc Aria hp=20/28 ac=15 dex=16 saves=dex skills=stealth+7 slots=3,1 level=3 resist=fire attacks=2"
        ' attack="Dagger +5 1d4+3 piercing plus 1d6 fire silvered" attack="Fire Bolt +5 1d10 fire ranged spell"',
    ).game
    (aria,) = packed(LONDOLON, game.state, [1])
    assert read_text(as_text(LONDOLON, aria), "x.toml", "londolon").creatures[0].sheet == aria.sheet


def test_only_what_was_edited_changes():
    """Keys cannot say the archmage's resistances."""
    before, after = edited("Archmage", "ac = 12", "ac = 15")
    assert before.block.resistances and after == changed(before, ac=15)


def test_edited_prose_is_read_again():
    before, after = edited("Vampire", "+9 to hit", "+12 to hit")
    differing = [new for old, new in zip(before.block.abilities, after.block.abilities, strict=True) if old != new]
    assert [each.attack.bonus for each in differing] == [12]


def test_a_new_rating_brings_its_xp_and_proficiency():
    _, after = edited("Goblin", 'cr = "1/4"', "cr = 9")
    assert (after.block.xp, after.block.proficiency) == (5000, 4)


def test_a_fault_names_its_line():
    line = as_text(LONDOLON, LONDOLON.bestiary().creature("Goblin")).splitlines().index("ac = 15") + 1
    with pytest.raises(NotUnderstood, match=f'line {line}: ac: "high"'):
        edited("Goblin", "ac = 15", 'ac = "high"')

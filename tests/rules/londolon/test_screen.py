import pytest

from tests.keyboard import Keyboard

PARTY = """
pc Aria hp=40 ac=15 init=20
pc Ione hp=30 ac=12 int=16 caster=int level=5 prof=2 slots=4,3,2 spells="fire bolt,shield,fireball" init=15
"""
TREMOR = "Tremor. Each creature must succeed on a DC 15 Dexterity saving throw or be knocked prone."
DRAGON = f'add adult red dragon init=5\nability dragon "{TREMOR}" section=lair'


@pytest.fixture
def screen(tmp_path):
    return lambda script: Keyboard.at_fight(tmp_path / "fight.json", f"{PARTY}{script}", size=(80, 24))


def test_a_monster_attacks_in_three_keys(screen):
    keys = screen("add ogre init=30\nstart")
    assert keys.press("aA⏎") == 3
    assert "Ogre → Aria, Greatclub: d20" in keys.text


def test_a_called_attack_takes_nine_keys(screen):
    keys = screen("add 4 ogre init=1\nstart")
    assert keys.press("aE 17 19⏎") == 9
    assert keys["Ogre 3"]["hp"] == 40


def test_a_fireball_on_four_takes_at_most_22_keys(screen):
    keys = screen("add 3 ogre init=1\nadd hell hound init=1\nstart")
    assert keys.press("CDEFsdex 15 8d6 fi⇥h⇥⏎") <= 22
    assert keys.last_command == "save C,D,E,F dex 15 8d6 fire half"
    assert keys["Hell Hound"]["hp"] == 45
    assert all(keys[f"Ogre {number}"]["hp"] < 59 for number in (1, 2, 3))


def test_a_known_spell_is_on_a_digit(screen):
    keys = screen("add 4 ogre init=1\nstart\nnext")
    assert "3 Fireball DC 13 Dex 8d6 fire" in keys.text.replace("\xa0", " ")
    assert keys.press("3C,D,E,F⏎") == 9
    assert keys["Ione"]["slots"] == [4, 3, 1]


def test_a_dragon_runs_from_its_reminders(screen):
    keys = screen(f"{DRAGON}\nstart")
    assert "e Dragon: legendary ●●●" in keys.text
    assert "lair action" not in keys.text
    keys.press("et A⏎")
    assert "Dragon: legendary" not in keys.text
    keys.press("n")
    assert "y Dragon: lair action" in keys.text
    keys.press("y⇥A⏎")
    assert keys.last_command == "C: lair Tremor A"
    keys.press("Cswis 40⏎")
    assert "y Dragon: Legendary Resistance ●●●" in keys.text
    keys.press("y")
    assert keys["Adult Red Dragon"]["uses"]["Legendary Resistance"] == 2


@pytest.mark.parametrize(
    ("script", "reminder"),
    [
        ("add ogre init=1\ndamage Aria 40\nstart", "Aria: death save"),
        ("add ghast init=1\nstart", "Ghast: Stench, if near"),
        ("add zombie hp=1 init=1\nstart\ndamage Zombie 1", "Zombie: Undead Fortitude, DC 6"),
        ("add knight init=1\nstart\nattack Knight 18 3", "Knight: Parry, turns the hit"),
        ("add ogre init=30\nstart\nattack Ione @ 7 1 1", "Ione: Shield turns the hit"),
    ],
)
def test_a_reminder_is_answered_by_one_key_and_then_goes(screen, script, reminder):
    keys = screen(script)
    assert f"y {reminder}" in keys.text
    steps = len(keys.game.timeline)
    keys.press("y")
    assert len(keys.game.timeline) == steps + 1
    assert f"y {reminder}" not in keys.text


def test_a_reminder_does_not_block(screen):
    keys = screen("add ogre init=1\nstart\ndamage Aria 40")
    keys.press("n")
    assert keys.state["active"] == "Ione"


def test_the_budget_pane_lists_what_is_left_to_buy(screen):
    keys = screen("add goblin init=30\nstart")
    assert "action: attack" in keys.text
    keys.press("aA⏎")
    assert "action: attack" not in keys.text
    assert "bonus: disengage hide" in keys.text


def test_an_unknown_spell_dc_is_asked_for_once(screen):
    keys = screen("add ogre init=1\nstart")
    keys.press("zsacred flame C⏎")
    assert "spell save DC?" in keys.text
    keys.press("14⏎nnnzsacred flame C⏎")
    assert "vs DC 14" in keys.text


def test_a_feature_is_in_the_menu_and_a_short_rest_names_the_hit_dice(tmp_path):
    keys = Keyboard.at_fight(
        tmp_path / "rest.json", "pc Isla class=fighter level=3 hp=5/30 init=9\nadd ogre init=1\nstart"
    )
    keys.press("msurge⏎")
    assert keys["Isla"]["uses"]["Action Surge"] == 0
    keys.press(":end⏎:rest short⏎")
    assert "Isla may now give A: hit dice" in keys.text

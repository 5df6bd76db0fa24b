"""What single features do. The ogre has AC 11 and 59 hit points, and hits at +6 for 2d8+4."""

import pytest

from tests.keyboard import Keyboard
from tests.support import Table

SWORD = 'attack="Longsword +5 1d8+3 slashing"'
RAPIER = 'dex=16 attack="Rapier +5 1d8+3 piercing"'
GREATAXE = 'attack="Greataxe +5 1d12+3 slashing"'


def script(keys, ally=False):
    return f"pc Hero hp=50 ac=15 init=20 {keys}\n{'pc Ally hp=50 ac=15 init=1' * ally}\nadd ogre init=5\nstart"


def fight(keys, commands="", ally=False):
    return Table("londolon", f"{script(keys, ally)}\n{commands.replace(';', chr(10))}")


def offered(table):
    return [offer.label for offer in table.game.system.offers(table.game.state)]


@pytest.mark.parametrize(
    ("keys", "commands", "damage"),
    [
        (f"class=barbarian level=9 {GREATAXE}", "rage; attack Ogre @ 20 1 1 1", 9),
        (f"class=barbarian level=9 race=half-orc {GREATAXE}", "attack Ogre @ 20 1 1 1 1", 7),
        (f"class=barbarian {GREATAXE}", "rage; attack Ogre 15 7", 7),
        (f"class=barbarian {RAPIER}", "rage; attack Ogre @ 15 1", 4),
        (f'class=fighter style="great weapon fighting" {GREATAXE}', "attack Ogre @ 15 2 1", 4),
        (f"class=fighter style=dueling {SWORD}", "attack Ogre @ 15 2", 5),
        (f"class=fighter level=15 {SWORD}", "attack Ogre @ 18 1 1", 5),
        (f"class=fighter level=5 {SWORD}", "action surge" + "; attack Ogre @ 15 1" * 4, 16),
        (f"class=fighter level=5 {SWORD}", "attack Ogre @ 15 1; surge" + "; attack Ogre @ 15 1" * 3, 16),
        (f"race=halfling {SWORD}", "attack Ogre @ 1 15 1", 4),
        (f"class=rogue level=3 {SWORD}", "attack Ogre adv @ 15 15 1", 4),
        (f"class=rogue level=3 {RAPIER}", "attack Ogre adv @ 20 15 1 1 1 1 1 1", 9),
        ("class=rogue level=3", "attack Ogre 15 7; sneak attack damage=6", 13),
        (f"class=paladin level=11 {SWORD}", "attack Ogre @ 15 1 1; smite @ 1 1", 7),
        (f"class=paladin level=17 subclass=none {SWORD}", "attack Ogre 15 1; smite level=5 @" + " 1" * 6, 6),
        (f"class=paladin level=2 {SWORD}", "attack Ogre @ 20 1 1; smite @ 1 1 1 1", 9),
        (f"class=ranger level=5 {SWORD}", "attack Ogre @ 15 1; attack Ogre @ 15 1 2", 10),
        ("class=monk level=11 dex=16", "attack Ogre @ 4 8", 11),
        ("class=monk level=5 " + RAPIER, "attack Ogre @ 2; flurry Ogre @ 15 1 15 2", 9),
        ("class=monk level=2 " + RAPIER, "attack Ogre @ 2; flurry; attack Ogre @ 15 1; attack Ogre 15 5", 9),
        ('class=warlock level=5 cha=16 features="agonizing blast"', "cast eldritch blast Ogre @ 15 1 15 1", 8),
        ("class=wizard level=6 int=16", "cast acid splash Ogre @ 3 3 20", 3),
        ("class=wizard level=14 int=16", "overchannel; cast fireball Ogre @" + " 1" * 9, 51),
        ("class=sorcerer level=6 cha=16", "cast fire bolt Ogre @ 15 1 1", 5),
        ('race="white dragonborn" level=6', "breath Ogre @ 1 1 1 1", 3),
    ],
)
def test_damage_dealt(keys, commands, damage):
    assert fight(keys, commands)["Ogre"]["damage_taken"] == damage


@pytest.mark.parametrize(
    ("keys", "commands", "hp"),
    [
        ("class=rogue level=7", "save Hero dex 15 20 half @ 1", 40),
        ("class=rogue level=18", "next; attack Hero adv @ 2 20", 50),
        ("class=fighter level=9", "save Hero wis 15 20 @ 1; indomitable @ 15", 50),
        ("class=fighter level=9", "save Hero wis 15 20 @ 1; indomitable total=14", 30),
        ("class=monk level=3", 'set Ogre attack="Bow +9 1d4+9"; next; attack Hero with=bow @ 15 1; deflect @ 2', 45),
        ("class=barbarian level=11", "rage; damage Hero 50 fire @ 6; damage Hero 1 fire @ 11", 1),
        ("class=barbarian level=11", "rage; damage Hero 50 fire @ 6; damage Hero 1 fire @ 10", 0),
        ("class=cleric level=17 wis=16", "damage Hero 40; cast cure wounds Hero @ 1", 24),
        ("class=cleric wis=16", "damage Hero 40; cast cure wounds Hero damage=5", 15),
        ('class=warlock level=10 features="fire resilience,cold resilience"', "damage Hero 10 cold magical", 45),
        ("race=dwarf", "damage Hero 10 poison", 45),
    ],
)
def test_hit_points_left(keys, commands, hp):
    assert fight(keys, commands)["Hero"]["hp"] == hp


def test_a_smite_burns_the_undead_more():
    t = fight(f"class=paladin level=2 {SWORD}", "add zombie; attack Zombie @ 15 1; smite @ 1 1 1")
    assert (t["Zombie"]["damage_taken"], t["Hero"]["slots"]) == (7, [1])


def test_an_answer_is_taken_once_even_if_the_turn_passes():
    t = fight(f"class=rogue level=5 {RAPIER}", "attack Ogre adv @ 15 15 1 1 1 1; next")
    assert not offered(t)
    t.run("attack Hero @ 15 4 4\nuncanny dodge\nnext")
    assert not offered(t)
    assert "nothing to answer" in t.refusal("uncanny dodge")


def test_a_called_hit_leaves_sneak_attack_on_offer():
    assert offered(fight("class=rogue level=5", "attack Ogre 15 7")) == ["Hero: Sneak Attack, +3d6 if it applies"]


@pytest.mark.parametrize(
    ("roll", "answer", "outcome", "damage"),
    [
        ("attack Ogre @ 3", "@ 3 4", "hit", 7),
        ("attack Ogre @ 3", "@ 2", "miss", 0),
        ("attack Ogre mod=9 @ 1", "@ 6", "miss", 0),
        ("attack Ogre 8 9", "total=3", "hit", 9),
        ("check str 12 @ 8", "@ 4", "success", 0),
        ("check str 12 total=8", "total=3", "failure", 0),
    ],
)
def test_inspiration_answers_a_miss_and_a_check(roll, answer, outcome, damage):
    t = fight(SWORD, "pc Bard class=bard init=1; Bard: bardic Hero force; " + roll)
    assert t.run(f"inspiration {answer}")["outcome"] == outcome
    assert (t["Ogre"]["damage_taken"], t["Hero"]["conditions"]) == (damage, [])


def test_an_aura_and_a_die_together_keep_concentration():
    t = fight("class=paladin level=6 cha=14", "pc Bard class=bard init=1; Bard: bardic Ally force", ally=True)
    t.run("Ally: cast bless Hero force\ndamage Ally 4 @ 5\nAlly: inspiration @ 3")
    assert t["Ally"]["concentration"] is None
    assert offered(t) == ["Hero: Aura of Protection, if Ally is near"]
    t.run('use "aura of protection" Ally')
    assert t["Ally"]["concentration"] == "Bless"


@pytest.mark.parametrize(
    ("keys", "answer"), [("class=bard level=3", "cutting @ 3"), ("style=protection", "protection @ 2")]
)
def test_a_hit_on_an_ally_is_turned(keys, answer):
    t = fight(keys, "next; attack Ally @ 10 4 4", ally=True)
    assert len(offered(t)) == 1
    t.run(answer)
    assert (t["Ally"]["hp"], t["Hero"]["budget"]["reaction"]) == (50, 0)


def test_the_turned_cannot_fight_until_they_are_hurt():
    t = fight("class=cleric level=2", "add zombie init=10; turn undead Zombie,Ogre @ 1; next")
    assert "turned" in t.refusal("attack Hero")
    t.run("damage Zombie 1\nattack Hero")
    assert (t["Zombie"]["conditions"], t["Ogre"]["conditions"]) == ([], [])


def test_preserve_life_is_shared_up_to_half():
    t = fight("class=cleric level=4", "damage Hero 28; damage Ally 45; preserve Ally,Hero", ally=True)
    assert (t["Hero"]["hp"], t["Ally"]["hp"]) == (25, 22)


def test_slots_come_back_by_class():
    t = Table("londolon", "pc A class=warlock level=5\npc B class=wizard level=5\npc C class=sorcerer level=5")
    t.run("A: cast shield\nB: cast shield 3\nB: cast shield\nC: cast shield 2\nrest short")
    t.run("B: arcane recovery\nC: create slot level=2")
    assert [t[who]["slots"] for who in "ABC"] == [[0, 0, 2], [3, 3, 2], [4, 3, 2]]
    assert t["C"]["uses"]["Sorcery Points"] == 2


def test_metamagic_and_an_arcanum_change_the_next_spell():
    t = fight(
        'class="sorcerer 3,warlock 11" features="quickened spell"', "quickened; arcanum; cast circle of death Ogre"
    )
    assert (t["Hero"]["budget"]["action"], t["Hero"]["budget"]["bonus"], t["Hero"]["conditions"]) == (1, 0, [])
    assert (t["Hero"]["uses"]["Sorcery Points"], t["Hero"]["slots"]) == (1, [4, 2, 0, 0, 3])


def test_a_cleansing_touch_ends_the_foes_spell():
    t = fight(
        "class=paladin level=14", "Ogre: cast hold person Hero dc=30 force; Ally: cast bless Hero force", ally=True
    )
    t.run("cleansing touch force")
    assert t["Hero"]["conditions"] == ["bless"]


def test_the_largest_hit_dice_are_spent_first():
    t = Table("londolon", 'pc A class="wizard 1,barbarian 1" hp=1/30\nA: hit dice @ 12')
    assert "d6" in t.refusal("A: hit dice @ 12")


@pytest.mark.parametrize(
    ("keys", "command", "why"),
    [
        ("class=barbarian level=3", "frenzy", "only if it has rage"),
        ("class=barbarian", "rage heal=3", "takes no heal="),
        ("class=fighter", "hit dice", "outside a fight"),
        ("class=bard", "bardic", "Name those"),
        ("class=paladin level=2", "smite", "nothing to answer"),
        ("class=barbarian", "rag", "There is no command"),
    ],
)
def test_a_feature_says_why_not(keys, command, why):
    assert why in fight(keys).refusal(command)


def test_a_condition_named_after_a_feature_brings_its_rules():
    assert fight("", "condition Ogre rage; damage Ogre 10 slashing")["Ogre"]["hp"] == 54


@pytest.fixture
def screen(tmp_path):
    return lambda keys, then="": Keyboard.at_fight(tmp_path / "f.json", f"{script(keys)}\n{then}", size=(80, 24))


def test_a_rage_takes_at_most_two_keys(screen):
    keys = screen(f"class=barbarian level=7 {GREATAXE}")
    assert "2 Rage ●●●●" in keys.text
    assert keys.press("2") <= 2
    assert (keys["Hero"]["conditions"], keys["Hero"]["uses"]["Rage"]) == (["rage"], 3)


@pytest.mark.parametrize(("pressed", "slots"), [("y", [3, 3]), ("52⏎", [4, 2])])
def test_a_smite_takes_at_most_three_keys(screen, pressed, slots):
    keys = screen(f"class=paladin level=7 {SWORD}", "attack Ogre 17 9")
    assert keys.press(pressed) <= 3
    assert keys["Hero"]["slots"] == slots
    assert keys["Ogre"]["hp"] < 50


def test_uncanny_dodge_takes_one_key(screen):
    keys = screen("class=rogue level=7", "next\nattack Hero @ 15 4 4")
    assert keys.press("y") == 1
    assert keys["Hero"]["hp"] == 44

import pytest

from rules.core.errors import AgainstRules, NotUnderstood
from rules.core.text import quote
from rules.londolon import data
from rules.londolon.magic.srd_spells import every_spell, find


def test_every_srd_spell_can_be_cast_at_its_lowest_and_highest_level(table):
    t = table("set Ione slots=1,1,1,1,1,1,1,1,1\nadd ogre hp=900\ndamage Aria 40")
    assert len(every_spell()) == 319
    assert all(find(name).level is not None for name in data.load("spells"))
    for spell in every_spell().values():
        target = "Aria" if spell.gives == "stability" else "Ogre"
        for level in {spell.level, 9 if spell.level else 0}:
            log = t.game.decide(
                f"Ione: cast {quote(spell.name)} {level} {target}" + " force" * (spell.answers == "spell")
            ).log
            assert any(f"casts {spell.name}" in line.text for line in log)


@pytest.mark.parametrize(
    ("words", "hp"),
    [
        ("fireball Ogre @" + " 2" * 8 + " 13", 43),
        ("fireball Ogre @" + " 2" * 8 + " 14", 51),
        ("burning hands 3 Ogre @ 1 1 1 1 1 2", 54),
        ("fire bolt Ogre @ 6 3 4", 52),
        ("fire bolt Ogre total=11 damage=9", 50),
        ("magic missile 2 Ogre @ 1 2 3 4", 45),
        ("scorching ray Ogre @ 10 1 1 1 10 2 2", 53),
        ("eldritch blast Ogre @ 10 5 10 5", 49),
        ('"Witch Spark" 1 Ogre damage=4', 55),
    ],
)
def test_a_spell_brings_its_damage(table, words, hp):
    assert table(f"add ogre\nIone: cast {words}")["Ogre"]["hp"] == hp


def test_a_spell_of_two_types_meets_each_defence(table):
    t = table("add Odd hp=50 immune=cold\nset Ione slots=0,0,0,1\nIone: cast ice storm Odd @ 4 4 1 1 1 1 1")
    assert t["Odd"]["hp"] == 42


def test_healing_adds_the_modifier_and_takes_its_own_casting_time(fight):
    fight.run("damage Aria 40\nnext\ncast healing word 2 Aria @ 1 2")
    assert (fight["Aria"]["hp"], fight["Ione"]["slots"]) == (6, [4, 2, 2])
    assert (fight["Ione"]["budget"]["action"], fight["Ione"]["budget"]["bonus"]) == (1, 0)


def test_beside_a_bonus_action_spell_there_is_room_only_for_a_cantrip(fight):
    fight.run("next\ncast misty step")
    assert "cantrip" in fight.refusal("cast fireball Ogre", AgainstRules)
    fight.run("cast fire bolt Ogre")


def test_slots_run_out(table):
    t = table("set Ione slots=1,1\nIone: cast shield")
    assert "could cast it at level 2" in t.refusal("Ione: cast shield", AgainstRules)
    assert "level 3 or higher" in t.refusal("Ione: cast fireball 2", AgainstRules)


def test_a_warlock_casts_at_the_level_of_its_slots(table):
    assert table("set Ione slots=0,0,2\nIone: cast bane")["Ione"]["slots"] == [0, 0, 1]


def test_innate_spells_are_counted_by_the_day(table):
    t = table("add drow\nDrow: cast dancing lights\nDrow: cast dancing lights\nDrow: cast darkness")
    assert "long rest" in t.refusal("Drow: cast darkness", AgainstRules)


def test_numbers_that_are_not_known_are_named_or_owned_up_to(table):
    t = table("pc Bob\nadd ogre")
    assert "spell-dc=N" in t.refusal("Bob: cast fireball Ogre", NotUnderstood)
    assert "spell-attack=N" in t.refusal("Bob: cast fire bolt Ogre", NotUnderstood)
    t.run("Bob: cast cure wounds Aria")
    assert any(line.startswith("Assuming") for line in t.log)


def test_a_slip_is_caught_but_a_new_name_is_not(table):
    t = table()
    assert "Did you mean Fireball" in t.refusal("Ione: cast firebll")
    assert "Nobody here" in t.refusal("Ione: cast fireball Zed")
    assert t.run("Ione: cast hex concentration") is None
    assert t["Ione"]["concentration"] == "Hex"


def test_a_hold_ends_with_a_save_or_with_concentration(fight):
    fight.run("next\ncast hold person Ogre force @ 2\nnext\nnext @ 2")
    assert fight["Ogre"]["conditions"] == ["paralyzed"]
    fight.run("Ione: cast bless Aria free")
    assert (fight["Ogre"]["conditions"], fight["Ione"]["concentration"]) == ([], "Bless")


def test_bless_and_bane_roll_their_d4(table):
    t = table("add ogre\nIone: cast bless Aria\ncondition Ogre bane")
    assert t.run("Aria: attack Ogre @ 3 3 1")["total"] == 11
    assert t.run("save Ogre con 10 @ 10 4")["total"] == 9


def test_a_lasting_spell_is_used_again_without_a_slot(fight):
    fight.run("next")
    fight.refusal("cast spiritual weapon Ogre again", NotUnderstood)
    fight.run("cast spiritual weapon Ogre @ 1\nnext\nnext\nnext\ncast spiritual weapon Ogre again @ 15 2")
    assert (fight["Ogre"]["hp"], fight["Ione"]["slots"], fight["Ione"]["budget"]["bonus"]) == (54, [4, 2, 2], 0)


def test_sleep_takes_the_weakest_first_and_damage_wakes_them(table):
    t = table("add 2 goblin\nadd skeleton hp=1\nadd ogre\nIone: cast sleep foes @ 4 4 4 4 4\ndamage g1 1")
    asleep = [one["name"] for one in t.state["combatants"] if "unconscious" in one["conditions"]]
    assert asleep == ["Goblin 2"]


def test_aid_raises_the_maximum_while_it_lasts(table):
    t = table("Ione: cast aid Aria\nIone: cast aid Aria")
    assert (t["Aria"]["hp"], t["Aria"]["max_hp"]) == (45, 45)
    t.run("wait hours=8")
    assert (t["Aria"]["hp"], t["Aria"]["max_hp"]) == (40, 40)


def test_a_ritual_takes_time_and_no_slot(fight):
    assert "10 minutes" in fight.refusal("cast detect magic ritual", AgainstRules)
    fight.run("end\nIone: cast detect magic ritual")
    assert (fight.state["elapsed"], fight["Ione"]["slots"]) == (600, [4, 3, 2])


def test_a_spell_can_be_looked_up(table):
    assert "20-foot-radius" in table().run("spell fireball")["text"]


def test_cantrips_leave_their_marks(fight):
    fight.run("next\ncast shocking grasp Ogre @ 15 1 1\ncast chill touch Ogre free @ 15 1 1\nheal Ogre 4")
    assert (fight["Ogre"]["hp"], fight["Ogre"]["budget"]["reaction"]) == (55, 0)
    assert "no reactions" in fight.refusal("Ogre: attack Ione opportunity", AgainstRules)
    fight.run("next\nnext\nnext\nheal Ogre 4")
    assert (fight["Ogre"]["hp"], fight["Ogre"]["conditions"]) == (59, [])


def test_guiding_bolt_helps_only_the_next_attack(table):
    t = table("add ogre\nIone: cast guiding bolt Ogre @ 15")
    assert t.run("Aria: attack Ogre @ 2 3")["total"] == 8
    assert t.run("Aria: attack Ogre @ 2 3")["total"] == 7

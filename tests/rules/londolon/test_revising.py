from rules.core.errors import AgainstRules, NotUnderstood


def test_a_miss_takes_back_the_fall_and_all_that_followed(fight):
    fight.run("set Ione hp=5\nnext\ncast bless Aria\nnext\nattack Ione @ 15 8 8")
    assert (fight["Ione"]["status"], fight["Aria"]["conditions"]) == ("dying", [])
    fight.run("revise miss")
    ione = fight["Ione"]
    assert (ione["hp"], ione["conditions"], ione["concentration"], ione["budget"]["reaction"]) == (5, [], "Bless", 0)
    assert (fight["Aria"]["conditions"], fight["Ogre"]["budget"]["action"]) == (["bless"], 0)


def test_half_keeps_the_concentration_roll_against_the_lower_dc(fight):
    fight.run("cast hex concentration\ndamage Aria 30 @ 10")
    assert fight["Aria"]["concentration"] is None
    fight.run("revise half")
    assert (fight["Aria"]["hp"], fight["Aria"]["concentration"]) == (25, "Hex")


def test_it_needs_a_reaction_and_a_roll_to_answer(fight):
    fight.refusal("revise miss", NotUnderstood)
    fight.run("next\nnext\nAria: attack Ogre opportunity @ 2\nattack Aria @ 15 1 1")
    assert "reaction" in fight.refusal("revise miss", AgainstRules)
    fight.run("next\ndodge")
    assert "earlier turn" in fight.refusal("revise miss", AgainstRules)
    fight.run("heal Aria 1")
    assert "have changed" in fight.refusal("revise miss", NotUnderstood)


def test_legendary_resistance_is_spent_and_spares_only_its_owner(table):
    t = table("add adult white dragon\nadd ogre\nsave foes dex 30 20 fire half condition=prone")
    t.run("revise saved")
    dragon = t["Adult White Dragon"]
    assert (dragon["hp"], dragon["conditions"], dragon["uses"]["Legendary Resistance"]) == (190, [], 2)
    assert t["Ogre"]["hp"] == 39
    assert "no Legendary Resistance" in t.refusal("revise saved", AgainstRules)


def test_legendary_resistance_answers_a_save_at_the_end_of_its_turn(table):
    t = table("add aboleth init=30\nadd lich init=29\nstart\nnext\ncondition Lich stunned save=wis:40\nnext")
    t.run("Lich: use legendary")
    assert (t["Lich"]["conditions"], t["Lich"]["uses"]["Legendary Resistance"]) == ([], 2)


def test_shield_turns_every_hit_that_it_would_have_stopped(table):
    t = table("add brown bear init=30\nstart\nmultiattack Ione @ 11 1 12 1 1\nIone: cast shield")
    assert (t["Ione"]["hp"], t["Ione"]["slots"], t["Ione"]["budget"]["reaction"]) == (24, [3, 3, 2], 0)
    assert t.run("attack Ione free @ 2")["against"] == 17


def test_a_parry_turns_only_a_narrow_hit(table):
    t = table("add knight init=1\nstart\nattack Knight @ 14 1\nKnight: use parry")
    assert t["Knight"]["hp"] == 52
    t.run("next\nnext\nnext\nattack Knight @ 15 1\nKnight: use parry")
    assert t["Knight"]["hp"] == 48


def test_a_parry_does_nothing_against_an_arrow(table):
    t = table('add knight init=1\nset Aria attack="Longbow +5 4 piercing"\nstart\nattack Knight with=longbow @ 14')
    assert "nothing to answer" in t.refusal("Knight: use parry")

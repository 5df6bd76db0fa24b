import pytest

from rules.core.errors import AgainstRules, NotUnderstood

STANDARD = [
    *("attack Ogre", "cast light", "dash", "disengage", "dodge", "help Ione", "hide", 'ready attack "it moves"'),
    *("search", 'use-object "a lever"', "improvise urge surrender cha 15", "maneuver shove Ogre"),
]


@pytest.mark.parametrize("action", STANDARD)
def test_each_standard_action_costs_the_action(fight, action):
    assert "not Ogre's turn" in fight.refusal("Ogre: dodge", AgainstRules)
    fight.run(action)
    assert "has used the action" in fight.refusal(action, AgainstRules)
    fight.run(f"{action} free")
    fight.run(f"{action} force")
    assert fight.log[0].startswith("GM's ruling")
    fight.run("next\nnext\nnext")
    assert fight["Aria"]["budget"]["action"] == 1


def test_a_bonus_action_needs_a_feature(fight):
    assert "needs a feature" in fight.refusal("dash bonus", AgainstRules)
    fight.run("set Aria bonus-actions=dash\ndash bonus\ndash")
    assert fight["Aria"]["budget"]["movement"] == 90
    assert "bonus action" in fight.refusal("dash bonus", AgainstRules)


def test_a_hero_with_no_listed_attack_is_given_the_benefit_of_the_doubt(table):
    t = table("pc Bob init=30\nadd ogre\nstart\nattack Ogre 12 3\nattack Ogre 12 3")
    assert t.log[0].startswith("Assuming")
    t.run("hide bonus")
    assert t.log[0].startswith("Assuming")


def test_disengaging_lasts_for_the_turn(fight):
    fight.run("disengage")
    assert "Disengaged" in fight.refusal("Ogre: attack Aria opportunity", AgainstRules)
    fight.run("next\nOgre: attack Aria opportunity @ 2")
    assert fight["Ogre"]["budget"]["reaction"] == 0


def test_a_dodge_lasts_until_the_next_turn_unless_the_dodger_is_held(fight):
    assert fight.run("dodge\nsave Aria dex 10 @ 2 18")["total"] == 20
    assert fight.run("next\nnext\nattack Aria @ 19 3")["total"] == 9
    assert fight.run("condition Aria grappled\nattack Aria free @ 4 1")["total"] == 10
    fight.run("next")
    assert fight["Aria"]["conditions"] == ["grappled"]


def test_help_gives_advantage_once(fight):
    fight.refusal("help Aria", AgainstRules)
    assert fight.run("help Ione\nnext\ncheck str 10 @ 2 18")["total"] == 18
    assert fight.run("check str 10 @ 2 18")["total"] == 2


def test_hiding_lasts_until_an_attack_or_a_search_that_meets_it(fight):
    fight.run("hide 20 @ 3")
    assert fight["Aria"]["conditions"] == []
    fight.run("hide free @ 12\nnext\nnext\nsearch @ 15")
    assert fight["Aria"]["conditions"] == ["hiding"]
    fight.run("search free @ 16")
    assert fight["Aria"]["conditions"] == []
    assert fight.run("next\nhide free\nattack Ogre @ 2 15")["total"] == 20
    assert fight["Aria"]["conditions"] == []


def test_movement_crawling_and_standing(fight):
    fight.refusal("stand", NotUnderstood)
    fight.run("move 5 difficult\ncondition Aria prone\nmove 5")
    assert fight["Aria"]["budget"]["movement"] == 10
    assert "needs 15" in fight.refusal("stand", AgainstRules)
    fight.run("dash\nstand")
    assert (fight["Aria"]["budget"]["movement"], fight["Aria"]["conditions"]) == (25, [])
    fight.refusal("Ogre: move 5", AgainstRules)


def test_a_readied_attack_takes_the_reaction_or_lapses(fight):
    fight.run("ready attack it comes near\nnext\nrelease Ogre @ 10 4")
    assert (fight["Ogre"]["hp"], fight["Aria"]["budget"]["reaction"]) == (52, 0)
    fight.run("next\nnext\nready attack again\nnext\nnext\nnext")
    assert "no readied action" in fight.refusal("release Ogre", AgainstRules)


def test_a_readied_spell_spends_its_slot_and_needs_concentration(fight):
    fight.run("next\nready spell it charges with=fireball")
    assert fight["Ione"]["slots"] == [4, 3, 1]
    fight.run("next\nrelease Ogre @ 1 1 1 1 1 1 1 1 2")
    assert (fight["Ogre"]["hp"], fight["Ione"]["slots"], fight["Ione"]["concentration"]) == (51, [4, 3, 1], None)
    fight.run("next\nnext\nready spell again\ndamage Ione 1 @ 2")
    assert fight["Ione"]["readied"] is None


def test_a_maneuver_must_be_known(fight):
    assert "only grapple or shove" in fight.refusal("maneuver trip Ogre", AgainstRules)
    fight.run("set Aria maneuvers=trip\nmaneuver trip Ogre")
    assert fight["Aria"]["budget"]["action"] == 0


def test_a_grapple_is_a_contest_that_a_tie_leaves_alone(fight):
    fight.run("maneuver grapple Ogre @ 9 10")
    assert fight["Ogre"]["conditions"] == []
    fight.run("maneuver grapple Ogre free @ 10 10\nnext\nnext\nescape @ 11 10")
    assert (fight["Ogre"]["conditions"], fight["Ogre"]["budget"]["movement"]) == (["grappled"], 0)
    fight.run("condition Aria stunned")
    assert fight["Ogre"]["conditions"] == []


def test_a_shove_knocks_prone_but_not_a_giant(fight):
    fight.run("add hill giant init=1")
    assert "larger" in fight.refusal("maneuver shove giant", AgainstRules)
    fight.run("maneuver shove Ogre push free @ 20 1")
    assert fight["Ogre"]["conditions"] == []
    fight.run("maneuver shove Ogre @ 20 1")
    assert fight["Ogre"]["conditions"] == ["prone"]


def test_escaping_a_bite_ends_the_restraint_with_it(table):
    t = table("add giant frog\nfrog: attack Aria @ 19 1")
    assert t["Aria"]["conditions"] == ["grappled", "restrained"]
    assert t.run("Aria: escape @ 6") == {"outcome": "success", "total": 11, "against": 11}
    assert t["Aria"]["conditions"] == []


def test_the_surprised_lose_their_first_turn_and_cannot_react_before_it(table):
    t = table("add ogre init=5\nstart surprised=Ogre")
    assert "surprised" in t.refusal("Ogre: attack Aria opportunity", AgainstRules)
    t.run("next\nnext")
    t.refusal("attack Aria", AgainstRules)
    t.refusal("move 5", AgainstRules)
    t.run("next\nOgre: attack Aria opportunity @ 2")


def test_like_monsters_share_initiative_and_ties_go_to_dex(table):
    t = table("add 2 ogre\nadd goblin\nstart @ 16 13")
    assert t.state["order"] == ["Aria", "Goblin", "Ione", "Ogre 1", "Ogre 2"]

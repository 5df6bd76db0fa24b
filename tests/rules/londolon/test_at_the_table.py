import pytest

from rules.core.errors import Question
from rules.core.play import Answers


@pytest.mark.parametrize(
    ("spell", "hp"), [("fire bolt Ogre 18 11", 48), ("fire bolt Ogre 9", 59), ("Zap Ogre total=9 damage=5", 59)]
)
def test_a_spell_attack_takes_called_totals(table, spell, hp):
    assert table(f"add ogre\nIone: cast {spell}")["Ogre"]["hp"] == hp


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("Ione: cast fireball Goblin 3", "A level goes before WHO"),
        ("Ione: cast Zap Goblin dc=12 damage=5", "save is not known"),
        ("Goblin: attack Aria shortbow", "Did you mean with=shortbow?"),
    ],
)
def test_a_refusal_says_what_to_type(table, command, advice):
    assert advice in table("add goblin").refusal(command)


def test_the_blessed_are_asked_with_the_rest_and_told_of_their_d4(table):
    t = table("option players-roll=on\ncondition Ione bless")
    for who, prompt in (("party", "Dex save, Ione +d4 bless"), ("Ione", "Ione, Dex save, +d4 bless")):
        with pytest.raises(Question) as asked:
            t.game.decide(f"save {who} dex 12", Answers(can_ask=True))
        assert asked.value.prompt.startswith(prompt)


def test_a_death_save_that_was_passed_over_is_logged_but_not_on_the_turn_of_the_fall(fight):
    fight.run("damage Aria 40\ndamage Ione 30\nnext")
    assert not any("death save" in line for line in fight.log)
    fight.run("next")
    assert "Ione rolled no death save: deathsave B rolls it now" in fight.log


def test_shield_is_offered_against_magic_missile_and_stops_it(table):
    t = table("add mage init=30\nstart\ncast magic missile Ione")
    assert [offer.label for offer in t.game.system.offers(t.game.state)] == ["Ione: Shield turns the hit"]
    t.run("Ione: cast shield")
    assert t["Ione"]["hp"] == 30


def test_a_short_rest_gets_the_prone_up_and_leaves_out_those_who_wait(table):
    t = table("add wolf group=pack\ncondition Aria prone\ndamage Ione 30\nrest short")
    assert t.log[0] == "A short rest for Aria and Ione"
    assert (t["Aria"]["conditions"], t["Ione"]["conditions"]) == ([], ["unconscious", "prone"])


def test_the_log_is_plain_about_a_revision_and_a_death(fight):
    fight.run("damage Aria 10\nrevise half")
    assert fight.log[0] == "Aria halves the damage"
    fight.run("damage Ogre 60")
    assert fight.players_log == ["Ogre falls: dead"]


def test_an_attack_off_turn_does_not_carry_on_the_last_multiattack(table):
    t = table("add brown bear init=30\nstart\nattack Aria @ 2\nnext\nbear: attack Aria force @ 2")
    assert "Bite" in t.log[-1]


def test_each_waiting_group_is_rated(table):
    t = table("set party level=5\nadd 2 wolf group=pack\nadd ogre group=cave")
    lines = ["".join(text for text, _ in line) for line in t.game.system.appraisal(t.game.state)]
    assert lines[:3] == ["With pack: Trivial 200", "With cave: Easy 675", "With all: Medium 1,375"]


def test_one_who_is_felled_and_knocked_prone_is_logged_prone_once(table):
    t = table("add adult red dragon\nset Aria hp=1\ndragon: use wing Aria @ 1 1 1")
    assert t.log.count("Aria: prone") == 1

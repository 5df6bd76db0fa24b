import pytest

from rules.core.errors import AgainstRules, Ambiguous, NotUnderstood, Question
from rules.core.play import Answers
from tests.support import Table

CAST = """
pc Ysolde dex=2 wis=4 int=1 skill="Fight (Knife) +1" skill="Fight (Staff) +3" skill="Intimidate –1"
pc Piet str=3 dex=1 skill="Shield +2"
add Brute dex=1 wis=-2 physical=9 mental=9
"""


@pytest.fixture
def table():
    return Table("hippogryph", CAST)


@pytest.mark.parametrize(
    ("using", "added"),
    [("dex", 2), ("Dexterity,staff", 5), ("int", 1), ("intim", -1), ('wis,"fight (k"', 5), ("none", 0), ("str", 0)],
)
def test_what_a_roll_adds(table, using, added):
    assert table.run(f"Ysolde: overcome 10 using={using} @ 10")["total"] == 10 + added


def test_traits_that_cannot_be_added_are_refused(table):
    assert "Fight (Knife) or Fight (Staff)" in table.refusal("Ysolde: overcome 10 using=fight", Ambiguous)
    assert "Piet has no attribute or skill" in table.refusal("Brute: attack Piet defend=knife")
    assert "once" in table.refusal("Ysolde: overcome 10 using=dex,dex")


@pytest.mark.parametrize("key", ["skill=Fight", 'skill="+2"', 'skill="Strength +2"', "hp=5", "ac=12", "init=3"])
def test_bad_keys_are_refused(table, key):
    assert table.refusal(f"pc Osk {key}", NotUnderstood)


def test_setting_a_skill_again_changes_its_rating(table):
    table.run('set Piet skill="shield 4" skill=Ride+1')
    assert table["Piet"]["skills"] == {"Shield": 4, "Ride": 1}


def test_defence_is_dex_or_wis(table):
    assert table.run("Brute: attack Ysolde @ 1 10")["against"] == 12
    assert table.run("accept\nBrute: attack Ysolde mental @ 1 10")["against"] == 14


def test_usual_attacks_and_defence_are_the_defaults(table):
    table.run("set Ysolde attack=dex,staff attack=wis,intim,mental\nset Piet defend=str,shield")
    assert table.run("Ysolde: attack Piet @ 1 10") == {"outcome": "failure", "total": 6, "against": 15}
    table.run("accept\nYsolde: attack Brute mental @ 10 10\naccept")
    assert table["Brute"]["stress"] == {"physical": 0, "mental": 2}


def test_called_totals_stand_for_dice_and_modifiers(table):
    assert table.run("Ysolde: attack Brute using=dex total=20 against=8") == {
        "outcome": "success",
        "total": 20,
        "against": 8,
    }
    table.run("accept\nYsolde: attack Brute 17 2 @ 1\naccept")
    assert table["Brute"]["stress"]["physical"] == 4 + 2


def test_heroes_are_asked_for_their_own_dice(table):
    table.run("option players-roll=on")
    with pytest.raises(Question, match=r"Piet, defend \(1d20\+1\)"):
        table.game.decide("Brute: attack Piet", Answers(can_ask=True))


def test_a_missing_difficulty_is_asked_for(table):
    assert "difficulty=" in table.refusal("Piet: overcome")
    result = table.run("Piet: overcome @ 10", Answers({"difficulty #1": "tough secret", "using #1": "str, shield"}))
    assert result == {"outcome": "tie", "total": 15, "against": 15}
    assert "secret" in table.log[0]


def test_an_advantage_on_an_opponent_is_defended_and_on_an_ally_is_not(table):
    assert table.run("Piet: advantage Tripped on=Brute @ 15 4")["against"] == 5
    table.run("accept")
    assert table.run("Ysolde: advantage tripped @ 15 7")["against"] == 8
    table.run("accept")
    assert table.state["elements"] == [{"name": "Tripped", "on": "Brute", "invokes": {"party": 2, "foes": 0}}]
    assert "difficulty=" in table.refusal("Piet: advantage Covered on=Ysolde")
    assert table.run("Piet: advantage Marked on=Brute unopposed difficulty=easy")["against"] == 5


def test_one_who_steps_in_takes_the_hit(table):
    table.run("Brute: attack Ysolde vs=Piet defend=str,shield @ 12 1")
    assert table.log[0] == "Piet steps in to defend Ysolde"
    table.run("accept\nabsorb")
    assert (table["Piet"]["stress"]["physical"], table["Ysolde"]["stress"]["physical"]) == (2, 0)


@pytest.mark.parametrize("action", ["attack Ysolde", "overcome 5", "advantage Rage difficulty=5"])
def test_stepping_in_after_the_roll(table, action):
    table.run(f"Brute: {action} @ 12 1")
    assert table.run("Piet: defend str,shield @ 9") == {"outcome": "failure", "total": 12, "against": 14}
    assert "stepped in already" in table.refusal("Ysolde: defend", AgainstRules)


def test_a_defender_can_change_what_the_same_die_adds(table):
    table.run("Brute: attack Piet @ 12 8")
    assert table.run("defend using=str,shield")["against"] == 13
    assert "has defended" in table.refusal("defend")
    assert "own roll" in table.refusal("Brute: defend")


def test_nobody_attacks_themselves_or_the_absent(table):
    table.run("add Lurker group=later\nset Piet status=out")
    assert "themselves" in table.refusal("Brute: attack Brute")
    assert "Piet is out" in table.refusal("Brute: attack Piet", AgainstRules)
    assert "Piet is out" in table.refusal("Piet: attack Brute", AgainstRules)
    assert "has not entered" in table.refusal("Ysolde: attack Lurker", AgainstRules)


def test_a_physical_attack_passes_over_a_usual_mental_one(table):
    table.run("set Ysolde attack=wis,intim,mental attack=dex,staff")
    assert table.run("Ysolde: attack Brute physical @ 1 10")["total"] == 6
    assert "not both" in table.refusal("Piet: attack Brute physical mental force")


def test_skills_named_after_the_die_keep_it_and_its_invokes(table):
    table.run("element Fog\nYsolde: attack Piet using=int @ 10 10\ninvoke Fog")
    assert table.run("using dex,staff")["total"] == 10 + 5 + 2
    assert table.run("Piet: using str,shield")["against"] == 15
    assert "not in this roll" in table.refusal("Brute: using dex")


def test_a_called_total_can_turn_out_to_be_a_natural_twenty(table):
    table.run("Brute: attack Ysolde against=21 total=30")
    assert "called a total" in table.refusal("using dex")
    assert table.run("Ysolde: twenty") == {"outcome": "failure", "total": 30, "against": 21}
    assert table.run("twenty")["outcome"] == "tie"
    assert "die is known" in table.refusal("twenty")


@pytest.mark.parametrize(
    ("command", "name", "bearer"),
    [
        ("element Flour in eyes on Cook 2", "Flour in eyes", "Cook 2"),
        ("element Up on the roof on A brief", "Up on the roof", "Ada"),
        ("Ada: advantage Flour in eyes on B force @ 15 2\naccept", "Flour in eyes", "Cook 1"),
        ("element Up on the roof", "Up on the roof", None),
        ("element Hold on", "Hold on", None),
        ('element "Eyes on Ada"', "Eyes on Ada", None),
        ("element Eyes on Ada on=B", "Eyes on Ada", "Cook 1"),
    ],
)
def test_a_name_that_ends_in_on_who_puts_the_element_on_them(command, name, bearer):
    (element,) = Table("hippogryph", f"pc Ada\nadd 2 Cook\n{command}").state["elements"]
    assert (element["name"], element["on"]) == (name, bearer)


def test_a_bare_auto_makes_the_choice_that_waits_on_a_hero():
    scene = Table("hippogryph", "pc Ada\nadd Cook\nstart Cook\nattack Ada @ 7 1\naccept\nauto")
    assert (scene.state["pending"], scene.state["active"]) == (None, "Ada")
    assert scene["Ada"]["stress"]["physical"] == 2


def test_a_bare_number_is_added_for_a_hero_with_no_sheet():
    assert Table("hippogryph", "pc Wren").run("Wren: overcome difficulty=10 using=+3 @ 9")["total"] == 12


def test_a_name_near_a_ready_made_opponent_is_pointed_out():
    table = Table("hippogryph")
    known = table.game.system.bestiary().names()[0]
    table.run(f'add "{known[:-1]}"')
    assert any("its sheet is blank" in line and known in line for line in table.log)
    table.run("add Xyzzy")
    assert table.log == ["Added Xyzzy (B)"]

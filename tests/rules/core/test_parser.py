import pytest

from rules.core.errors import AgainstRules, Ambiguous
from rules.core.language.completion import complete
from rules.core.language.parser import without_faces
from rules.core.odds.preview import preview
from tests.support import Table

CAST = """
pc Ann hp=20 ac=14 init=20
pc "Anna d'Or" hp=20 ac=14 init=15
add 3 goblin init=10
add young red dragon init=5
"""


@pytest.fixture
def table():
    return Table("londolon", CAST)


def marked(table, who):
    table.run(f"condition {who} marked")
    return [one["tag"] for one in table.state["combatants"] if one["conditions"]]


@pytest.mark.parametrize(
    ("who", "tags"),
    [
        ("ann", "A"),
        ("ANNA", "B"),
        ("d’or", "B"),
        ("D", "D"),
        ("g2", "D"),
        ("gob3", "E"),
        ("Goblin 1", "C"),
        ('"goblin 1"', "C"),
        ("“Goblin 1”", "C"),
        ("dragon", "F"),
        ("red dr", "F"),
        ("A,F", "AF"),
        ("A, g1, g1", "AC"),
        ("gob*", "CDE"),
        ("party,F", "ABF"),
        ("foes", "CDEF"),
    ],
)
def test_ways_to_name_combatants(table, who, tags):
    assert marked(table, who) == list(tags)


def test_an_ambiguous_name_lists_the_candidates(table):
    assert table.refusal("remove an", Ambiguous) == '"an" could be Ann (A) or Anna d\'Or (B)'


def test_an_exact_name_beats_a_tag_and_a_group():
    table = Table("londolon", 'pc B\npc foes\npc "A,B"\nadd goblin')
    assert marked(table, "B") == ["A"]
    assert marked(table, "foes") == ["A", "B"]
    assert marked(table, "A,B") == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dammage A 3", "Did you mean damage"),
        ("damage Zed 3", 'Nobody here is called "Zed"'),
        ("damage A", "AMOUNT is missing"),
        ("damage A 3 fyre", "Did you mean fire"),
        ("remove A please", '"please" does not belong'),
        ("set A hpp=3", "Did you mean hp"),
        ("set A ac=high", 'ac: "high" is not a whole number'),
        ("set A ac=1 ac=2", "given twice"),
        ('pc "Open', "not closed"),
        ("pc Bo hp 20", "hp needs an equals sign"),
        ("add gobiln", "Did you mean Goblin"),
        ("add 0 goblin", "Cannot add 0"),
        ("add 995 goblin", "1,000 combatants"),
        ("roll d6 @", "@ needs the faces"),
        ("A:", "needs a verb"),
        ("option colour=red", "takes no colour="),
        ("note " + "x" * 10_000, "10,000 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_a_refusal_names_the_cause(table, command, cause):
    assert cause in table.refusal(command)


def test_a_note_is_kept_as_typed(table):
    table.run('note Ann: "why?" hp=3 @ 12 force, 5" nail')
    assert table.log == ['Note: Ann: "why?" hp=3 @ 12 force, 5" nail']


def test_names_lose_control_characters_and_nothing_else():
    table = Table("londolon")
    table.game.run('pc "[b]Zo\x1b\x07e\u0308 \\"Z\\" 龍[/"')
    assert table.state["order"] == ['[b]Zoë "Z" 龍[/']


@pytest.mark.parametrize("command", ["force C: dodge", "C: force dodge", "Goblin 1: dodge force", "g1:dodge force"])
def test_force_overrules_and_is_logged(table, command):
    table.run("start")
    table.refusal("C: dodge", AgainstRules)
    table.run(command)
    assert table.log[0].startswith("GM's ruling")


@pytest.mark.parametrize("name", ["Force", "Half"])
def test_a_name_may_be_spelled_like_a_flag(table, name):
    table.run(f"pc {name} hp=9\ndamage {name} 4 half")
    assert table[name]["hp"] == 7


def test_force_after_an_amount_is_a_damage_type(table):
    table.run("set A immune=force\ndamage A 5 force")
    assert table["Ann"]["hp"] == 20


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("condi", "condition"),
        ("condition A pro", "condition A prone"),
        ("condition A prone unt", "condition A prone until="),
        ("condition A prone until=e", "condition A prone until=end"),
        ("add 4 gob", "add 4 Goblin"),
        ("add brown b", 'add "Brown Bear"'),
        ("damage A,dra", 'damage A,"Young Red Dragon"'),
        ("damage A 7 fi", "damage A 7 fire"),
        ("damage A 7 fire ma", "damage A 7 fire magical"),
        ("C: dod", "C: dodge"),
    ],
)
def test_completion(table, line, completed):
    found = complete(line, table.game.scope())
    assert line[: found.start] + found.options[0] == completed


def test_a_preview_stops_at_the_first_die(table):
    assert preview(table.game, "roll 2d6+1") == ["Roll: 2d6+1"]
    assert "needs 10" in preview(table.game, "C: attack A")[-1]
    assert "20 → 13" in preview(table.game, "damage A 7")[0]
    assert table["Ann"]["hp"] == 20


def test_faces_can_be_taken_off_a_command(table):
    assert without_faces("C: attack A @ 12 3 mod=2", table.game.scope()) == "C: attack A mod=2"
    assert without_faces("note meet @ 12", table.game.scope()) == "note meet @ 12"


def test_commas_part_heroes_unless_they_are_quoted():
    table = Table("londolon", 'pc Bron, Cato the Elder, Dara hp=9\npc "Aria, the Bold"')
    assert table.state["order"] == ["Bron", "Cato the Elder", "Dara", "Aria, the Bold"]
    assert table["Cato the Elder"]["hp"] == 9


def test_the_log_repeats_the_plain_values_that_were_set():
    table = Table("londolon", 'pc Aria\nset Aria hp=12 hidden=yes attack="Club +2 1d4"')
    assert "Aria: hp=12, hidden=yes and attack set by hand" in table.log


def test_unquoted_text_keeps_the_space_after_its_commas():
    table = Table("londolon", "pc Aria\nrename A Aria, the Bold\nadd 2 goblin\ndamage B, C 1")
    assert table.state["order"][0] == "Aria, the Bold"
    assert table["Goblin 2"]["hp"] == 6
    assert complete("damage B, gob", table.game.scope()).start == len("damage B, ")

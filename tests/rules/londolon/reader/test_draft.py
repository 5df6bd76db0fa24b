import pytest

from rules.core.errors import NotUnderstood
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.defences import read_defences
from rules.londolon.reader.statblock import Draft, read_creature, unread

PHYSICAL = ("bludgeoning", "piercing", "slashing")


def sheet(**lines):
    return read_creature(Draft(name="Toad", **lines)).sheet


@pytest.mark.parametrize(
    ("printed", "defences"),
    [
        ("fire (in mist form only), psychic", [((), ()), (("psychic",), ())]),
        ("acid, slashing from attacks that aren't silvered", [(("acid",), ()), (("slashing",), ("silvered",))]),
        ("fire, cold", [(("fire",), ()), (("cold",), ())]),
        ("fire; nonmagic B/P/S attacks", [(("fire",), ()), (PHYSICAL, ("magical",))]),
        ("fire, piercing and slashing from nonmagical attacks", [(("fire",), ()), (PHYSICAL[1:], ("magical",))]),
        ("nonmagical piercing &amp; slashing attacks", [(PHYSICAL[1:], ("magical",))]),
        ("damage from nonmagical, non-silvered weapons", [(PHYSICAL, ("magical", "silvered"))]),
        ("slashing from nonmagical attacks that aren't adamantine", [(("slashing",), ("magical", "adamantine"))]),
        ("piercing from magic weapons wielded by the virtuous", [((), ())]),
        ("bludgeoning from nonmagical attacks while in darkness", [((), ())]),
    ],
)
def test_a_defence_keeps_its_qualifier_or_stays_as_text(printed, defences):
    assert [(each.types, each.unless) for each in read_defences(printed)] == defences


def test_a_trait_named_among_the_defences_is_spelt_out():
    trait = Entry(
        "Mire Resilience", "It is resistant to cold damage. It is immune to acid and to the prone condition.", "trait"
    )
    block = sheet(resistances="Mire Resilience", immunities="Mire Resilience", entries=[trait]).block
    assert [each.types for each in (*block.resistances, *block.immunities)] == [("cold",), ("acid",)]
    assert block.condition_immunities == ("prone",)


@pytest.mark.parametrize(
    ("printed", "read"), [("0.25", ("1/4", 50, 2)), ("½", ("1/2", 100, 2)), ("17 (18,000 XP)", ("17", 18_000, 6))]
)
def test_a_rating_brings_experience_and_proficiency(printed, read):
    block = sheet(challenge=printed).block
    assert (block.challenge, block.xp, block.proficiency) == read


@pytest.mark.parametrize(
    ("printed", "most"), [("1,200 (80d20 + 360)", 1200), ("1 200", 1200), ("2d8 + 2", 11), ("", None), ("—", None)]
)
def test_hit_points(printed, most):
    assert sheet(hp=printed).max_hp == most


@pytest.mark.parametrize("lines", [{"hp": "varies"}, {"hp": "1.200"}, {"ac": "11 + the spell's level"}, {"ac": "1d6"}])
def test_a_figure_that_is_not_a_number_is_refused(lines):
    with pytest.raises(NotUnderstood, match="is not a number"):
        sheet(**lines)


def test_the_number_of_legendary_actions_may_be_given_as_an_entry():
    entries = [Entry("The toad has 1 legendary action", "It returns.", "legendary"), Entry("Hop", "Up.", "legendary")]
    block = sheet(entries=entries).block
    assert (block.legendary_actions, [each.name for each in block.abilities]) == (1, ["Hop"])


def test_descending_armour_is_read_from_its_brackets():
    assert sheet(ac="7 [12]").ac == 12


@pytest.mark.parametrize(
    ("printed", "rest"),
    [("45/60", "/60"), ("12 or 15", "or 15"), ("2k", "k"), ("15 (17 with shield)", ""), ("45 7d8", ""), ("1 200", "")],
)
def test_what_is_left_of_a_figure_that_is_only_partly_read(printed, rest):
    assert unread(printed) == rest


@pytest.mark.parametrize(
    ("printed", "feet"),
    [("caminando 20 pies, nadando 40 pies", 20), ("7,5 m", 25), ("fly 60 ft.", 0), ("swim 40 ft., walk 10 ft.", 10)],
)
def test_walking_speed(printed, feet):
    assert sheet(speed=printed).speed == feet


@pytest.mark.parametrize("levels", ["1st-4th", "1st–4th", "1st to 4th"])
def test_a_list_of_spells_may_span_levels(levels):
    text = f"Cantrips (at will): light, mage hand\n{levels} level (2 4th-level slots): blight, fear"
    casting = sheet(entries=[Entry("Spellcasting", text, "trait")]).block.spellcasting
    assert (casting.prepared, casting.slots) == (("light", "mage hand", "blight", "fear"), (0, 0, 0, 2))

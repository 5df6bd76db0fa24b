import pytest

from saves.errors import SaveError
from saves.library.import_batch import read_files

CLEAN = """\
Name,HP,AC,Dex,Attack
Aria,24/28,15,16,Longbow +5 1d8+3 piercing
Brön,31,18,8,
"""


@pytest.fixture
def read(tmp_path):
    def read(text, system="londolon", encoding="utf-8", name="Wardens.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_files([tmp_path / name], system)

    return read


def sheets(batch):
    return {each.name: each.sheet for each in batch.creatures}


def test_what_a_gm_keeps_about_a_hero_is_kept(read):
    batch = read(
        'Name,Class,Level,Race,Player,Passive Perception,Notes\nAria,Paladin,7,Half-Orc,Sam,14,"Owes 5, badly"'
    )
    aria = sheets(batch)["Aria"]
    assert (aria.career.classes[0].name, aria.career.level, aria.career.race) == ("paladin", 7, "half-orc")
    assert (aria.player, aria.passive, aria.notes, aria.block.proficiency) == ("Sam", 14, "Owes 5, badly", 3)


def test_a_clean_sheet_is_a_party_named_after_its_file(read):
    batch = read(CLEAN)
    aria = sheets(batch)["Aria"]
    assert (aria.hp, aria.max_hp, aria.ac, aria.score("dex")) == (24, 28, 15, 16)
    assert aria.ability("Longbow").attack.bonus == 5
    (party,) = batch.bands
    assert (party.name, party.is_party, [one.name for one in party.members]) == ("Wardens", True, ["Aria", "Brön"])
    assert batch.skipped == batch.notes == []


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "The Wardens, session 12,,,,\n,,,,\n" + CLEAN,
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        CLEAN + "Name,HP,AC,Dex,Attack\nTotal,55,,,\n",
        CLEAN.replace("Name,HP,AC,Dex,Attack", "CHARACTER NAME,hit_points,Armour Class,Dexterity,Attacks"),
        CLEAN.replace("24/28", '"=""24/28"""').replace("31", "31.0").replace("15", "15 (leather)"),
        CLEAN.replace("24/28", "'24 / 28").replace(",16,", ",16 (+3),").replace("31", "３１"),
        CLEAN.replace(",16,", ",+3,").replace(",8,", ",−1,"),
        CLEAN.replace(",16,", ",3,").replace(",8,", ",-1,"),
        "dex mod;Max HP;HP (current);attack 1;AC;name\n3;28;24;Longbow +5 1d8+3 piercing;15;Aria\n-1;31;;-;18;Brön\n",
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_party(read, text):
    batch = read(text)
    assert (batch.creatures, batch.skipped) == (read(CLEAN).creatures, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_gives_the_same_party(read, encoding):
    assert read(CLEAN, encoding=encoding).creatures == read(CLEAN).creatures


def test_it_is_recognised_by_its_content(read):
    assert read(CLEAN.replace(",", "\t"), name="export.txt").creatures == read(CLEAN).creatures


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cael,20-Dec,12,10,", "turned it into a date"),
        ("Cael,46376,12,10,", "turned it into a date"),
        ("Cael,20.5,12,10,", '"20.5" is not a whole number'),
        ("Cael,1.200,12,10,", '"1.200" is not a whole number'),
        ("Cael,20 (24),12,10,", "is not a whole number"),
        ("Cael,30/20,12,10,", "more than the maximum"),
        ("Cael,20,#REF!,10,", 'ac: "#REF!"'),
        ("Cael,20,12,+14,", "too large for a modifier"),
        ("Cael, the Grey,20,12,10,Staff +2 1d6", "more cells than there are headings"),
        ('"Cael,20,12,10,', "a quote is never closed"),
        (",20,12,10,", "it has no name"),
    ],
)
def test_a_doubtful_row_is_skipped_by_line_and_the_rest_come_in(read, row, cause):
    batch = read(f"{CLEAN}{row}\n")
    (skipped,) = batch.skipped
    assert skipped.where.startswith("line 4") and cause in skipped.why
    assert list(sheets(batch)) == ["Aria", "Brön"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Who,HP,AC\nAria,20,15\n", "on line 1, have no Name column"),
        ("Aria,20,15\n", "no row of headings"),
        ("Name,HP\n", "and no rows"),
        ("Name,HP,Hit Points\nAria,20,28\n", '"HP" and "Hit Points" both give hp'),
    ],
)
def test_a_sheet_that_cannot_be_read_names_the_cause(read, text, cause):
    with pytest.raises(SaveError, match=cause):
        read(text)


def test_whatever_is_left_out_or_interpreted_is_noted(read):
    batch = read("Name,Armor Clas,Str,Init,HP\nAria,15,3,17,20\nBron,18,2,4\n")
    assert [each.where for each in batch.notes] == ["column 2 (Armor Clas)", "column 4 (Init)", "Str", "line 3 (Bron)"]
    assert (sheets(batch)["Aria"].score("str"), sheets(batch)["Aria"].block.initiative) == (16, None)


def test_initiative_is_a_bonus(read):
    assert sheets(read("Name,Init\nAria,+3\nBron,1\n"))["Aria"].block.initiative == 3


def test_a_roster_holds_monsters_and_its_counts_make_an_encounter(read):
    batch = read("Name;CR;HP;Qty;Type\nMud Imp;0,25;9;3;Fiend\nAria;;20;;\n")
    imp, aria = batch.creatures
    assert (imp.hero, imp.sheet.block.xp, imp.sheet.block.type, aria.hero) == (False, 50, "fiend", True)
    assert {band.name: len(band.members) for band in batch.bands} == {"Wardens foes": 3, "Wardens": 1}


def test_orlandia_has_its_own_keys_and_modifiers(read):
    batch = read('Name,Class,Lvl,HD,Str,Primes\nBran,Fighter,4,,+2,"Str, Con"\nEel,,,2d8,0,physical\n', "orlandia")
    bran, eel = batch.creatures
    assert (bran.sheet.profession, bran.sheet.modifier("str"), bran.sheet.primes) == ("fighter", 2, ("str", "con"))
    assert (eel.hero, eel.sheet.max_hp) == (False, 9)


def test_hippogryph_has_lists_of_skills_and_elements(read):
    text = 'Name,Dex,Skills,Elements\nWren,+2,"Fight +1, Provoke +2","Quick, and knows it; Owes money"\n'
    wren = sheets(read(text, "hippogryph"))["Wren"]
    assert (wren.attributes, wren.skills) == ({"dex": 2}, {"Fight": 1, "Provoke": 2})
    assert [each.name for each in wren.elements] == ["Quick, and knows it", "Owes money"]


def test_numbers_that_cannot_be_right_are_refused(read):
    batch = read("Name,Type,Size,HP,Max HP,CR\nAria,PC,M,30,28,\nImp,fiend,T,9,,1/16\nThug,Monster,M,9,,\n")
    assert [each.why.partition(":")[0] for each in batch.skipped] == ["hp", "cr"]
    assert [(each.name, each.hero) for each in batch.creatures] == [("Thug", False)]


def test_a_quote_left_open_does_not_swallow_the_next_rows(read):
    batch = read('Name,HP,Notes\nAria,20,"shy\nBron,31,\nCael,9,"two\nlines"\n')
    assert ([each.where for each in batch.skipped], list(sheets(batch))) == (["line 2"], ["Bron", "Cael"])


def test_spelled_out_headings_mean_their_keys(read):
    row = '\nIsolde,5,15,+7,int,"4,3,2"'
    spelled = read("Name,Character Level,Spell Save DC,Spell Attack Bonus,Spellcasting Ability,Spell Slots" + row)
    assert (spelled.notes, spelled.skipped) == ([], [])
    assert sheets(spelled) == sheets(read("name,level,spell-dc,spell-attack,caster,slots" + row))

import json

import pytest

from rules.registry import load_system
from saves.library.store import Library
from tracker.cli import main
from tracker.commands import importing

IMP = """\
[[creature]]
name = "Mire Imp"
ac = 12
hp = 10
actions = ["Sting (2/Day). Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) poison damage."]

[[creature]]
name = "Smudge"
hp = "some"
"""


@pytest.fixture
def affray(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "imp.toml").write_text(IMP)

    def run(*words):
        status = main(["import", *words])
        return status, *capsys.readouterr()

    return run


def held(system="londolon"):
    return list(Library(load_system(system)).names())


def test_the_report_counts_and_says_what_was_skipped(affray):
    status, out, err = affray("imp.toml")
    assert (status, err, held()) == (0, "", ["Mire Imp"])
    assert 'Skipped line 9 (Smudge): hp: "some"' in out
    assert "Imported 1 creature into the Londolon library: 1 new. Skipped 1" in out


def test_the_json_reply(affray):
    reply = json.loads(affray("imp.toml", "--json")[1])
    (imp,) = reply["creatures"]
    (sting,) = imp["abilities"]
    assert (imp["name"], imp["ac"], imp["hp"]) == ("Mire Imp", 12, 10)
    assert (sting["name"], sting["attack_bonus"], sting["per_day"], sting["save"]) == ("Sting", 4, 2, None)
    assert sting["damage"] == [{"dice": "1d4+2", "type": "poison"}]
    assert [each["where"] for each in reply["skipped"]] == ["line 9 (Smudge)"]


def test_importing_again_makes_no_duplicates_and_says_what_changed(affray, tmp_path):
    affray("imp.toml")
    assert "1 there already" in affray("*.toml")[1]
    (tmp_path / "imp.toml").write_text(IMP.replace("Mire Imp", "MIRE IMP"))
    assert "1 replaced" in affray("imp.toml")[1]
    assert held() == ["MIRE IMP"]


def test_a_dry_run_stores_nothing(affray, home):
    assert "Would import 1 creature" in affray("imp.toml", "--dry-run")[1]
    assert not home.exists()


@pytest.mark.parametrize("other", ["missing.json", "prose.txt"])
def test_if_one_file_fails_nothing_is_stored(affray, tmp_path, other):
    (tmp_path / "prose.txt").write_text("Once upon a time.")
    status, out, err = affray("imp.toml", other)
    assert (status, out, held()) == (1, "", [])
    assert other in err and err.count("\n") == 1


def test_with_no_system_the_file_decides(affray, tmp_path):
    (tmp_path / "eel.txt").write_text("Eel (Its vital stats are HD 1, HP 3, AC 12.)")
    assert affray("eel.txt", "--system", "hippogryph")[0] == 1
    assert affray("eel.txt")[0] == 0
    assert (held("orlandia"), held()) == (["Eel"], [])


def test_a_long_import_shows_progress_apart_from_its_reply(affray, monkeypatch):
    monkeypatch.setattr(importing, "_IN_LOG", 0)
    _, out, err = affray("imp.toml", "--json")
    assert err.splitlines() == ["Read 1…", "Read 2…", "Storing 1…"] and json.loads(out)


def test_different_creatures_with_one_name_are_all_kept(affray, tmp_path):
    (tmp_path / "imps.csv").write_text("Name,CR,HP\nImp,1,10\nImp,1,20\nImp,1,10\n")
    assert "2 new, 1 repeated" in affray("imps.csv")[1]
    assert "2 there already" in affray("imps.csv")[1]
    assert held() == ["Imp", "Imp (2)"]

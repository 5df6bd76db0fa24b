import json
import subprocess
import sys

import pytest

from tracker.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def run(script, *flags):
        path = tmp_path / "script.txt"
        path.write_bytes(script if isinstance(script, bytes) else script.encode())
        status = main(["run", str(tmp_path / "fight.json"), str(path), *flags])
        return status, *capsys.readouterr()

    return run


def test_json_replies_count_the_steps_in_effect(run):
    status, out, _ = run("# party\n\npc Ann\nroll d6 @ 4\nundo\nstate\n", "--json")
    replies = [json.loads(line) for line in out.splitlines()]
    assert (status, [reply["step"] for reply in replies]) == (0, [1, 2, 1, 1])
    assert replies[1] == {"ok": True, "step": 2, "log": ["Rolled d6 4"], "result": {"total": 4}}


def test_it_stops_at_the_first_refusal_and_names_the_line(run):
    assert run("pc Ann\n\nremove Bo\npc Cy") == (1, "Added Ann (A)\n", 'affray: line 3: Nobody here is called "Bo"\n')


def test_keep_going_still_fails(run):
    status, out, _ = run("redo\npc Ann", "--keep-going")
    assert (status, out) == (1, "Added Ann (A)\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_may_come_from_any_editor(run, encoding):
    assert run("pc “Zoë d’Or”\r\nnote café\r\n".encode(encoding)) == (0, "Added Zoë d’Or (A)\nNote: café\n", "")


def test_an_unknown_armour_class_is_named(run):
    assert "Ann's AC is not known" in run("pc Ann\nadd goblin\nB: attack A @ 10")[2]


def test_a_missing_script_makes_no_save(tmp_path, capsys):
    assert main(["run", str(tmp_path / "fight.json"), str(tmp_path / "nothing.txt")]) == 1
    assert capsys.readouterr().err.count("\n") == 1
    assert not (tmp_path / "fight.json").exists()


def test_recover_copies_what_comes_before_the_damage(run, tmp_path, capsys):
    run("pc Ann\npc Bo\npc Cy")
    save = tmp_path / "fight.json"
    save.write_bytes(save.read_bytes().replace(b'"pc Bo"', b'"pc Bo'))
    assert "line 4" in run("state")[2]
    assert main(["recover", str(save)]) == 0
    assert len(json.loads((tmp_path / "fight recovered.json").read_bytes())["steps"]) == 2


def test_each_reply_comes_before_the_next_command_is_read_and_textual_is_never_imported(tmp_path):
    program = "import sys; from tracker.cli import main; main(sys.argv[1:]); print('textual' in sys.modules)"
    command = [sys.executable, "-c", program, "run", tmp_path / "fight.json", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        print("pc Ann", file=child.stdin, flush=True)
        assert json.loads(child.stdout.readline())["ok"]
        assert b"pc Ann" in (tmp_path / "fight.json").read_bytes()
        assert child.communicate()[0] == "False\n"

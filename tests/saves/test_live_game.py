import json
import sys

import pytest

from rules.core.errors import NotUnderstood, Refusal
from rules.core.events import Remarked
from rules.core.timeline import Step
from saves import migrations
from saves.errors import DamagedSave, SaveError
from saves.live_game import LiveGame, Order
from saves.load import load_game, recover


@pytest.fixture
def path(tmp_path):
    with LiveGame(tmp_path / "fight.json", seed=7) as save:
        for command in ("pc Zoë hp=20", "add goblin", "start", "damage A 3", "damage A 4", "undo"):
            save.run(command)
    return save.path


def hp(game):
    return game.state[1].sheet.hp


def edit_line(path, number, change):
    lines = path.read_bytes().split(b"\n")
    lines[number - 1] = change(lines[number - 1])
    path.write_bytes(b"\n".join(lines))


def test_a_save_is_json_with_one_record_to_a_line(path):
    document = json.loads(path.read_bytes())
    assert (document["format"], document["version"], document["steps"][0]) == ("affray", 2, {"seed": 7})
    assert path.read_bytes().count(b"\n") == len(document["steps"]) + 1


def test_redo_works_after_reopening(path):
    with LiveGame(path, seed=99) as save:
        assert (hp(save.game), save.game.seed) == (17, 7)
        save.run("redo")
    assert hp(load_game(path)) == 13


def test_a_refusal_and_a_query_write_nothing(path):
    before = path.read_bytes()
    with LiveGame(path) as save:
        save.run("state")
        with pytest.raises(Refusal):
            save.run("damage nobody 1")
    assert path.read_bytes() == before


def test_a_second_writer_is_refused_but_a_reader_is_not(path):
    with LiveGame(path):
        with pytest.raises(SaveError, match="open in another Affray"):
            LiveGame(path)
        assert hp(load_game(path)) == 17


def test_another_system_is_refused(path):
    with pytest.raises(SaveError, match="for londolon, not orlandia"):
        LiveGame(path, "orlandia")


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode(),
        lambda text: json.dumps(json.loads(text)).encode(),
        lambda text: f"{text}\n".encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_a_save_that_an_editor_rewrote_is_laid_out_again(path, resave):
    original = path.read_bytes()
    path.write_bytes(resave(original.decode()))
    with LiveGame(path) as save:
        save.run("redo")
    assert json.loads(path.read_bytes())["steps"] == [*json.loads(original)["steps"], {"redo": True}]
    assert path.read_bytes().endswith(b'\n,{"redo":true}\n]}')


def test_a_torn_tail_is_dropped_with_a_notice(path):
    path.write_bytes(path.read_bytes()[:-2] + b',{"command":"dam')
    with LiveGame(path) as save:
        assert "partly written" in save.notice
        save.run("damage A 1")
    assert hp(load_game(path)) == 16


@pytest.mark.parametrize(
    "change",
    [
        lambda line: line[:30],
        lambda line: b"\x00" * 20,
        lambda line: line.replace(b'"is":"', b'"is":"un', 1),
        lambda line: line.replace(b'"who":1', b'"who":"1"'),
        lambda line: line.replace(b'"who":1', b'"who":99'),
        lambda line: b',{"redo":true}',
    ],
)
def test_damage_is_refused_by_line_and_the_steps_before_it_can_be_copied(path, change):
    edit_line(path, 6, change)
    damaged = path.read_bytes()
    with pytest.raises(DamagedSave, match="line 6") as refused:
        LiveGame(path)
    assert len(load_game(recover(refused.value)).timeline) == 3
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Dear diary", "not an Affray save"),
        (b'{"monsters": []}', "not an Affray save"),
        (b"[" * 100_000, "not an Affray save"),
        (b'{"format":"affray","version":99,"steps":[]}', "newer save, version 99"),
        (b'{"format":"affray","version":1,"system":"chess","steps":[{"seed":1}]}', 'no system "chess"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_save_of_ours_is_left_alone(tmp_path, content, cause):
    path = tmp_path / "other.json"
    path.write_bytes(content)
    with pytest.raises(SaveError, match=cause):
        LiveGame(path)
    assert path.read_bytes() == content


def test_an_older_version_is_migrated_as_it_is_read(path, monkeypatch):
    def shout(system, record):
        return record | {"command": record["command"].upper()} if "command" in record else record

    monkeypatch.setitem(migrations.MIGRATIONS, migrations.VERSION, shout)
    monkeypatch.setattr(migrations, "VERSION", migrations.VERSION + 1)
    with LiveGame(path) as save:
        assert save.game.timeline.steps[2].command == "START"
    assert json.loads(path.read_bytes())["version"] == migrations.VERSION


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses to delete a file that is open")
def test_a_fight_whose_file_is_gone_can_be_saved_elsewhere(path, tmp_path):
    with LiveGame(path) as save:
        path.unlink()
        with pytest.raises(SaveError, match="changed or removed"):
            save.run("damage A 9")
        save.save_as(tmp_path / "rescued.json")
        save.run("redo")
    assert hp(load_game(tmp_path / "rescued.json")) == 13


def test_a_step_that_could_not_be_read_back_is_never_written(path):
    before = path.read_bytes()
    with LiveGame(path) as save, pytest.raises(TypeError):
        save.commit(Step("note", (Remarked(7),)))
    assert path.read_bytes() == before


def test_damage_in_a_reformatted_save_is_placed_as_jq_would(path):
    document = json.loads(path.read_bytes())
    document["steps"][4]["events"] = 7
    path.write_text(json.dumps(document, indent=2))
    with pytest.raises(DamagedSave, match=r"at steps\[4\]"):
        load_game(path)


@pytest.fixture
def live(tmp_path):
    with LiveGame(tmp_path / "live.json", "londolon", seed=1) as live:
        for command in ("option players-roll=on", "pc Aria, Bron", "add goblin"):
            live.run(command)
        yield live


def test_a_pending_question_names_its_combatants_and_stands_until_it_is_answered(live):
    heard = []
    live.listen(lambda: heard.append((len(live.game.timeline), len(live.pending))))
    order = Order("start")
    assert live.give(order) is None
    assert [live.game.state[who].name for who in order.question.who] == ["Aria", "Bron"]
    with pytest.raises(NotUnderstood, match="1 number for 2"):
        live.answer(order, "7")
    assert live.answer(order, "7 30").record
    assert live.game.state[live.game.state.active].name == "Bron"
    assert heard == [(3, 1), (4, 0)]


def test_a_question_that_the_fight_has_overtaken_cannot_be_answered(live):
    live.give(order := Order("start"))
    live.run("remove Bron")
    with pytest.raises(NotUnderstood, match="moved on"):
        live.answer(order, "7 3")


@pytest.fixture
def asking(tmp_path):
    """A game that waits for three heroes' initiatives."""
    with LiveGame(tmp_path / "asking.json", seed=7) as save:
        for command in ("option players-roll=on", "pc Aria, Bron, Cass"):
            save.run(command)
        save.give(order := Order("start"))
        yield save, order


def initiatives(save):
    return [one.initiative for one in save.game.state.combatants.values()]


def test_heroes_answer_one_question_each_for_themselves(asking):
    save, order = asking
    save.answer_for(order, 3, "5")
    for who, slip in ((3, "6"), (1, "@21"), (1, "7 8")):
        with pytest.raises(NotUnderstood):
            save.answer_for(order, who, slip)
    save.answer_for(order, 1, "@17")
    assert (order.awaited, save.game.state.round) == ([2], 0)
    save.answer_for(order, 2, "9")
    assert (initiatives(save), save.pending) == ([17, 9, 5], [])


@pytest.mark.parametrize("typed", ["11 13", "11 12 13"])
def test_whoever_answered_first_counts(asking, typed):
    save, order = asking
    save.answer_for(order, 2, "4")
    with pytest.raises(NotUnderstood, match="Still to roll: Aria and Cass"):
        save.answer(order, "11")
    save.answer(order, typed)
    assert initiatives(save) == [11, 4, 13]

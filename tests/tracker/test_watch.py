import json
import random
import re

import pytest

from rules.registry import SYSTEMS
from saves import follow
from saves.examples import read_script
from saves.follow import Follower
from saves.live_game import LiveGame
from tests.keyboard import Keyboard, Terminal
from tests.monkey import Monkey
from tests.support import Table
from tracker.cli import main
from tracker.report import html, markdown
from tracker.report.recap import recap
from tracker.views.public import public_view
from tracker.watch.big_letters import large
from tracker.watch.screen import WatchScreen

FIGHT = """
    pc Aria hp=40 ac=15 init=20
    add Lurker hp=50 ac=12 init=15 hidden=yes
    add ogre init=5
    start
"""
# Every secret is a word or a number that nothing else on the screen could be.
SECRET_FOES = {
    "londolon": 'hp=7777 ac=777 speed=775 init=779 attack="Claw +771 1d4"',
    "orlandia": 'hp=7777 ac=777 speed=775 init=779 bth=77 attack="Claw 1d4"',
    "hippogryph": 'dex=7 skill="Fight +7" attack=dex,fight physical=7',
    "basic": 'hp=7777 ac=777 speed=775 init=779 attack="Claw +771 1d4"',
}


@pytest.fixture
def save(tmp_path):
    with LiveGame(tmp_path / "Lurker's ambush.json", "londolon", 1) as save:
        for command in FIGHT.strip().splitlines():
            save.run(command)
        yield save


def watching(save, size=(120, 40)):
    return Keyboard(lambda stack: WatchScreen(stack, Follower(save.path)), size)


def view(script, system="londolon"):
    return public_view(Table(system, script).game)


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (200, 50)])
def test_it_shows_the_order_the_turn_and_health(save, size):
    for command in ("damage Aria 11", "damage Ogre 31", "condition Ogre prone"):
        save.run(command)
    text = watching(save, size).text
    assert "Aria's turn" in text and "Next: Ogre" in text
    assert re.search(r"▶ now +Aria .* 29/40", text)
    assert re.search(r"next +Ogre +bloodied +prone", text)
    assert not re.search("Lurker|31|28|59", text)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(3))
def test_no_secret_is_ever_shown(system, seed):
    foe, chance = SECRET_FOES[system], random.Random(seed)
    setting = [f"add Brute {foe}", f"add Zyxhid {foe} hidden=yes", f"add Zyxlate {foe} group=zyxgroup", "start"]
    game = Table(system, "\n".join([*read_script(f"{system}-heroes")[1], *setting, "note zyxnote"]), seed).game
    monkey, told = Monkey(game, chance), set()
    pointed = ["Zyxhid: attack A force", "A: attack Zyxhid force", "condition A zyxhid-bane", "note zyxnote"]
    pointed += ["overcome 77 secret force", "Brute: attack A force", "A: attack Brute force", "auto", "auto", "next"]
    for _ in range(120):
        command = chance.choice([monkey.command(), monkey.offered(), chance.choice(pointed), chance.choice(pointed)])
        # These are the GM's own ways of telling the players.
        telling = re.search(r"reveal|enter|hidden=|side=|rename|amend|undo|\b(add|pc|all|solo)\b", command, re.I)
        if not telling and monkey.give(game.run, command):
            shown = public_view(game)
            assert leaks(shown) == [], command
            told.update(line.text for line in shown.log)
    assert sum("Brute" in line for line in told) > 1
    story = markdown.render(recap(game, "zyxsave", for_players=True))
    assert "Brute" in story and not re.search(r"zyx|77", story, re.I)


def leaks(shown):
    texts = [shown.up, shown.coming, shown.clock, *(line.text for line in shown.log)]
    for one in shown.figures:
        texts += [one.name, one.health.words, one.health.figures, *(text for text, _ in one.marks)]
        assert one.hero or (one.health.share, one.health.figures) == (None, "")
    return [text for text in texts if re.search(r"zyx|77", text, re.I)]


@pytest.mark.parametrize(
    ("system", "script"),
    [
        ("londolon", 'add Foe hp={}0 ac={} init=-5 attack="Claw +{}0 3"\nstart\nattack Foe 19 1\nnext\nattack A @ 9'),
        ("orlandia", 'add Foe hp={}0 ac={} bth={}0 init=-5 attack="Claw 3"\nstart\nattack B 19 1\nnext\nattack A @ 9'),
        ("hippogryph", "add Foe physical={} dex={}\nstart A\novercome {} secret @ 15\naccept"),
    ],
)
def test_two_fights_that_differ_only_in_secrets_look_the_same(system, script):
    hero = "pc Aria" if system == "hippogryph" else "pc Aria hp=30 ac=12 init=20"
    one, other = (Table(system, f"{hero}\n{script.format(*secrets)}").game for secrets in ((3, 4, 5), (6, 7, 8)))
    assert public_view(one) == public_view(other)
    assert html.render(recap(one, "", for_players=True)) == html.render(recap(other, "", for_players=True))


@pytest.mark.parametrize("flags", ["--format md", "--format html", "--format csv", "--format csv --log"])
def test_the_players_report_keeps_the_same_secrets(save, capsys, flags):
    for command in ("note Lurk on", "next", "damage Lurker 99", "next", "damage Ogre 99", "damage Aria 3"):
        save.run(command)
    assert main(["report", str(save.path), "--players", *flags.split()]) == 0
    story = capsys.readouterr().out
    assert "Aria" in story and "Lurk" not in story
    assert ("Foes down" in story) == ("csv" not in flags)


def test_the_players_report_does_not_add_up_a_foes_hit_points():
    game = Table("londolon", FIGHT + "attack Ogre 19 47").game
    assert "47" in markdown.render(recap(game, ""))
    assert "47" not in markdown.render(recap(game, "", for_players=True))


def test_a_hidden_creatures_turn_leaves_no_trace():
    assert view(FIGHT + "next") == view(FIGHT)
    assert view(FIGHT + "next\nreveal Lurker").up == "Lurker"


def test_hiding_someone_late_takes_them_out_of_the_log_too():
    assert "Ogre" not in repr(view(FIGHT + "damage Ogre 3\nnext\nnext\nset Ogre hidden=yes"))


def test_a_hidden_namesake_does_not_silence_those_in_view():
    log = view("add Guard hp=5 hidden=yes\nadd Guard Captain hp=9\ncondition Captain prone").log
    assert log[-1].text == "Guard Captain: prone"


def test_who_is_next_is_said_only_when_it_is_settled():
    assert view(FIGHT + "next\nnext").coming == "Next: Aria"
    assert view("pc Aria\nadd orc\nstart\nnext", "orlandia").coming == "Next: round 2"
    assert view("pc Ann\npc Bo\npc Cy\nstart Bo", "hippogryph").coming == "Still to act: Ann and Cy"


def test_it_follows_steps_undo_and_amend_without_reading_the_save_again(save, monkeypatch):
    keys = watching(save)
    monkeypatch.delattr(follow, "replay")
    for command, health in [("damage A 9", 31), ("amend 5 damage A 2", 38), ("undo", 31), ("undo", 40), ("redo", 31)]:
        assert not keys.stack.tick()
        save.run(command)
        assert keys.stack.tick()
        assert f"{health}/40" in keys.text


def test_it_outlasts_a_save_that_is_torn_damaged_removed_or_replaced(save):
    keys, path, early = watching(save), save.path, save.path.read_bytes()
    save.run("damage Aria 9")
    save.close()
    late = path.read_bytes()
    for data, health, lost in [
        (late[:-9], 40, False),
        (late, 31, False),
        (late.replace(b'"start"', b'"start'), 31, True),
        (None, 31, True),
        (early, 40, False),
        (json.dumps(json.loads(late), indent=1).encode(), 31, False),
    ]:
        path.write_bytes(data) if data else path.unlink()
        keys.stack.tick()
        assert (f"{health}/40" in keys.text, "cannot be read" in keys.text) == (True, lost)


def test_the_program_takes_no_lock(save):
    save.close()
    with Terminal("watch", save.path) as terminal:
        terminal.wait_for("40/40")
        with LiveGame(save.path) as reopened:
            reopened.run("damage Aria 9")
        terminal.wait_for("31/40")


def test_a_name_is_drawn_as_large_as_fits_or_left_to_plain_text():
    assert [len(large("Zoë 2", width, 5)) for width in (80, 30, 10)] == [5, 3, 0]
    assert large("龍", 80, 5) == []


def test_the_heroes_stay_in_view_in_a_crowd(save):
    for command in ("add 35 goblin init=3", *["next"] * 20):
        save.run(command)
    text = watching(save, (80, 24)).text
    assert re.search("Aria .* 40/40", text) and "▶ now" in text and "next  Goblin" in text

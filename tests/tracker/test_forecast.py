"""The command and the panel, with real worker processes."""

import json
import multiprocessing
import os
import signal
import time
from contextlib import closing
from pathlib import Path

import pexpect
import pytest

from rules.registry import SYSTEMS
from rules.solo.forecast import play_fights
from saves.examples import open_demo
from saves.live_game import LiveGame
from tests.keyboard import Keyboard, Terminal
from tracker.cli import main
from tracker.forecast import panel
from tracker.forecast.pool import Pool
from tracker.forecast.worker import pack

DUEL = 'pc Aria hp=12 ac=14 attack="Axe +5 1d8+3"\nadd orc'


@pytest.fixture
def duel(tmp_path):
    with LiveGame(tmp_path / "duel.json", "londolon", seed=1) as save:
        for line in DUEL.splitlines():
            save.run(line)
        yield save


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_worker_plays_every_system_as_this_process_does():
    with closing(Pool(2, helping=False)) as pool:
        for system in SYSTEMS:
            with open_demo(system) as save:
                game = save.game
            next(pool.forecast(pack(game, 4), 1000))
            *_, tally = pool.forecast(pack(game, 5), 6)
            assert tally == play_fights(game.system, game.state, 5, range(6))
    assert not multiprocessing.active_children()


def test_a_seed_gives_one_answer_on_any_number_of_cores(duel, capsys):
    def reply(*options):
        assert main(["forecast", str(duel.path), "--fights", "600", "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    alone = reply("--seed", "3", "--jobs", "1")
    assert alone == reply("--seed", "3", "--jobs", "3") != reply("--jobs", "1")
    assert set(alone) >= {"fights", "party_wins", "margin", "stalemates", "rounds", "falls"}
    chances = [alone["party_wins"], alone["as_brutes"]["party"], alone["as_brutes"]["foes"]]
    assert (alone["fights"], alone["tactics_range"]) == (600, [min(chances), max(chances)])
    assert alone["falls"] == {"Aria": pytest.approx(1 - alone["party_wins"])}


def test_the_text_says_what_it_assumes(duel, capsys):
    assert main(["forecast", str(duel.path), "--fights", "20", "--jobs", "1"]) == 0
    said = capsys.readouterr()
    assert all(words in said.out for words in ("The party wins", "Aria", "no map"))
    assert not said.err


def test_it_names_what_it_left_out(duel, capsys):
    duel.run('ability Aria "Wink. Aria winks at a foe."')
    assert main(["forecast", str(duel.path), "--fights", "1", "--jobs", "1", "--json"]) == 0
    reply = json.loads(capsys.readouterr().out)
    assert (reply["left_out"], reply["tactics_range"]) == ({"Aria": ["Wink"], "Orc": ["Aggressive"]}, None)
    assert main(["forecast", str(duel.path), "--fights", "1", "--jobs", "1"]) == 0
    assert "Left out:\n  Aria: Wink\n" in capsys.readouterr().out


def test_a_hero_with_too_few_numbers_is_named(duel, capsys):
    duel.run("pc Bron hp=9")
    assert main(["forecast", str(duel.path)]) == 1
    assert "Bron has no ac and attack" in capsys.readouterr().err
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("option", ["--fights=0", "--jobs=-1", "--fights=many", "--fights=" + "9" * 5000])
def test_a_bad_count_is_one_line(duel, capsys, option):
    with pytest.raises(SystemExit):
        main(["forecast", str(duel.path), option])
    assert capsys.readouterr().err.count("\n") == 1


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="reads Linux's list of child processes")
@pytest.mark.parametrize("ending", ["ctrl+c", "kill"])
def test_no_worker_outlives_the_command(duel, ending):
    with Terminal("forecast", duel.path, "--fights", "100000000", "--jobs", "3") as terminal:
        terminal.wait_for("party wins")
        pid = terminal.child.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        assert len(children) >= 2
        if ending == "kill":
            os.kill(pid, signal.SIGKILL)
        else:
            terminal.child.sendintr()
        terminal.child.expect(pexpect.EOF)
        assert b"Traceback" not in terminal.output + terminal.child.before
        wait_until(lambda: not any(map(running, children)))


@pytest.fixture
def keys(tmp_path, monkeypatch):
    monkeypatch.setattr(panel, "FIGHTS", 50)
    keyboard = Keyboard.at_fight(tmp_path / "live.json", DUEL, size=(80, 24))
    yield keyboard
    keyboard.stack.quit()
    wait_until(lambda: not multiprocessing.active_children())


def settle(keys):
    wait_until(lambda: (keys.stack.tick(), keys.stack.interval is None)[1])


def test_the_panel_finishes_rests_and_restarts_when_the_fight_changes(keys):
    keys.press("f")
    settle(keys)
    game = keys.game
    assert f"Party wins {round(100 * play_fights(game.system, game.state, 1, range(50)).chance)}%" in keys.text
    assert "50 fights" in keys.text
    keys.press(":set Aria hp=500⏎")
    assert "starting again" in keys.text
    settle(keys)
    assert "Party wins 100%" in keys.text
    keys.press("f")
    assert "Forecast" not in keys.text
    assert keys.stack.interval is None
    wait_until(lambda: not multiprocessing.active_children())


def test_the_panel_names_what_is_missing_and_carries_on_once_it_is_given(keys):
    keys.press(":pc Bron hp=9 ac=10⏎f")
    settle(keys)
    assert "Bron has no attack" in " ".join(row[42:-1].strip() for row in keys.text.splitlines())
    assert not multiprocessing.active_children()
    keys.press("u")
    settle(keys)
    assert "Party wins" in keys.text


def test_the_panel_outlives_a_worker(keys):
    keys.press("f")
    settle(keys)
    for worker in multiprocessing.active_children():
        worker.kill()
    keys.press("n")
    settle(keys)
    assert "A worker process" in keys.text
    keys.press("u")
    settle(keys)
    assert "Party wins" in keys.text


def test_the_panel_runs_under_the_real_screen(duel):
    duel.close()
    with Terminal(duel.path) as terminal:
        terminal.wait_for("Aria")
        terminal.send("f")
        terminal.wait_for("Party wins")

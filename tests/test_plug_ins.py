"""The guide's plug-in, built and installed as a package of its own, beside some that are broken."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from rules import registry
from saves.live_game import LiveGame
from saves.settings import ensure_settings
from tests.keyboard import Keyboard
from tracker.cli import main
from tracker.wiring import start_screen

ROOT = Path(__file__).parent.parent
GUIDE = (ROOT / "docs" / "adding-a-system.md").read_text(encoding="utf-8")
DUEL = """pc Aria hp=20 ac=12 init=9 attack="Axe +4 1d6"
add Ogre hp=30 ac=11 init=1 attack="Club +2 1d8"
start
"""
BROKEN = {
    "crashes": ("import not_installed", "No module named 'not_installed'"),
    "exits": ("raise SystemExit(3)", "SystemExit: 3"),
    "nameless": ("from affray import Basic as Game", 'its name must be "nameless"'),
    "stranger": ("Game = 7", "not a subclass"),
    "basic": ("raise SystemExit('a built-in name is never taken over')", ""),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("skirmish"), tmp_path_factory.mktemp("site")
    for name, text in re.findall(r"```\w+\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL):
        (source / name).write_text(text, encoding="utf-8")
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", site, source], check=True)

    (info := site / "broken-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[affray.systems]\n" + "".join(f"{n} = broken_{n}:Game\n" for n in BROKEN))
    for name, (code, _) in BROKEN.items():
        (site / f"broken_{name}.py").write_text(code)
    return site


@pytest.fixture
def installed(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    registry.plug_ins.cache_clear()
    yield
    registry.plug_ins.cache_clear()


def affray(*arguments, site=None, script=""):
    paths = os.pathsep.join(map(str, filter(None, (ROOT, site))))
    command = [sys.executable, "-m", "tracker", *arguments]
    environment = os.environ | {"PYTHONPATH": paths}
    return subprocess.run(command, input=script, env=environment, capture_output=True, encoding="utf-8", check=False)


def test_it_plays_a_fight_and_without_it_the_save_is_refused_by_name(site, tmp_path):
    save = tmp_path / "fight.json"
    script = f"{DUEL}attack Ogre @ 17 6 5\nnext\nattack Aria @ 10 8\nnext\nrally @ 3\nstate\n"
    played = affray("run", save, "--system", "Skirmish", "--json", site=site, script=script)
    replies = [json.loads(line) for line in played.stdout.splitlines()]
    assert replies[3]["result"] == {"outcome": "critical", "total": 21, "against": 11}
    assert [one["hp"] for one in replies[-1]["result"]["combatants"]] == [15, 19]

    forecast = affray("forecast", save, "--fights", "300", "--jobs", "2", "--json", site=site)
    assert 0 < json.loads(forecast.stdout)["party_wins"] < 1

    before = save.read_bytes()
    refused = affray("run", save, script="next")
    assert refused.returncode == 1 and 'There is no system "skirmish": install its plug-in' in refused.stderr
    assert save.read_bytes() == before


def test_a_built_in_system_opens_without_a_search_for_plug_ins(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "plug_ins", lambda: pytest.fail("searched"))
    ensure_settings().write_text('[options]\nplayers-roll = "on"\ninitiative = "group"\n[options.basic]\n')
    (script := tmp_path / "script.txt").write_text("pc Aria")
    assert main(["run", str(tmp_path / "fight.json"), str(script), "--system", "orlandia"]) == 0


@pytest.mark.parametrize("name", [name for name in BROKEN if name not in registry.SYSTEMS])
def test_one_that_fails_to_load_says_why(installed, name, tmp_path, capsys):
    assert main(["run", str(save := tmp_path / "fight.json"), "--system", name]) == 1
    message = capsys.readouterr().err
    assert f'The plug-in "{name}"' in message and BROKEN[name][1] in message
    assert not save.exists()


def test_settings_reach_it_past_those_that_fail(installed, tmp_path):
    ensure_settings().write_text('[keys]\nrally = "f5"\n[options.skirmish]\nattack-dice = "3d6"\n')
    assert main(["settings"]) == 0
    with LiveGame(tmp_path / "fight.json", "skirmish") as save:
        assert save.game.state.options == {"attack-dice": "3d6"}


def test_it_has_a_library_of_its_own(installed, tmp_path):
    (table := tmp_path / "foes.csv").write_text("name,hp,ac\nBoggart,9,13\n")
    assert main(["import", str(table), "--system", "skirmish"]) == 0
    for system, hp in (("skirmish", 9), ("basic", None)):
        with LiveGame(tmp_path / f"{system}.json", system) as save:
            save.run("add Boggart")
            assert save.game.state[1].sheet.hp == hp


def test_the_start_screen_offers_it_and_asks_for_no_demo(installed):
    keys = Keyboard(start_screen)
    keys.press("d")
    assert "Basic" in keys.text and "Skirmish" not in keys.text
    keys.stack.press("escape")
    keys.press("sskirm⏎")
    assert "no ready-made heroes" in keys.notice
    keys.press("ncrashes⏎⏎")
    assert "failed to load" in keys.text
    keys = Keyboard(start_screen)
    keys.press("n")
    assert "critical hits and rallying" in keys.text
    keys.press("skirm⏎⏎")
    assert keys.game.system.title == "Skirmish"
    keys.stack.quit()


def test_our_wheel_is_typed_and_leaves_the_other_rules_package_alone():
    shipped = {Path(each.distribution_path).as_posix() for each in WheelBuilder(str(ROOT)).recurse_included_files()}
    assert {"affray/py.typed", "rules/core/py.typed", "rules/core/__init__.py", "rules/registry.py"} <= shipped
    assert "rules/__init__.py" not in shipped

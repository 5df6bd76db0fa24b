"""Commands, dice and saves that were mangled give a result or a clear error."""

import os
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.dice import parse_dice
from rules.core.errors import Refusal
from rules.core.language.completion import complete
from rules.core.language.parser import LONGEST_COMMAND
from rules.core.odds.preview import preview
from rules.registry import SYSTEMS
from saves.errors import SaveError
from saves.examples import open_demo, read_script
from saves.load import load_game
from tests.game_master import GameMaster
from tests.monkey import Monkey
from tests.support import Table
from tests.trial import Trial, sandbox

SPLINTERS = [*'"“\\:=@,*-+ \t%/.(', "\x00", "\ud800", "−", "٣", "²", "ß", "İ", "龍", "force", "d", "0", "9" * 30, "-1"]
# Each is repeated to the longest command. A pattern that backtracked without bound would never finish one.
REFRAINS = [
    "a",
    "a ",
    "1",
    "1 ",
    "1d6+",
    "+",
    " ",
    '"',
    '" ',
    "\\",
    '\\"',
    "a,",
    ",",
    "a=",
    "a:",
    "*",
    "a*",
    "@",
    "(",
    "force ",
]


def mangled(text, chance, splinters):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice((0, 0, 1, 1, 5))
        text = text[:start] + chance.choice([*splinters, text[:0], text[start:end] * 2]) + text[end:]
    return text


def try_as_the_screen_does(game, text):
    complete(text, game.scope())
    for attempt in (preview, type(game).decide):
        try:
            attempt(game, text)
        except Refusal as refusal:
            assert 0 < len(str(refusal)) < 600 and str(refusal).isprintable(), text


@pytest.fixture(params=SYSTEMS)
def table(request):
    return Table(request.param, "\n".join(read_script(request.param)[1]))


def test_mangled_commands(table):
    chance = random.Random(1)
    master = GameMaster(table.game, chance)
    for _ in range(300):
        for command in (master.command(), master.aim()[1]):
            try_as_the_screen_does(table.game, mangled(command, chance, SPLINTERS))


@pytest.mark.parametrize("seed", range(int(os.environ.get("AFFRAY_EXAMPLES", "10")) // 10))
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_random_game_breaks_no_invariant(tmp_path, system, seed):
    with sandbox(tmp_path):
        (trial := Trial(tmp_path, system, seed)).play(200)
    assert trial.accepted["effects"] and trial.events["turn-began"]


def test_the_longest_commands(table):
    chance = random.Random(1)
    for verb in Monkey(table.game, chance).verbs:
        opening = chance.choice([f"{verb.name} ", f"{verb.name} A ", ""])
        try_as_the_screen_does(table.game, (opening + chance.choice(REFRAINS) * LONGEST_COMMAND)[:LONGEST_COMMAND])


def test_every_key_with_the_longest_values(table):
    for key in table.game.system.keys:
        for refrain in ("1", "1 ", "a ", "1d6+", "a,", "( "):
            try_as_the_screen_does(table.game, f'pc Zed {key.name}="{refrain * (9900 // len(refrain))}!"')


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ("add 1001 Rat hidden=yes", "1,000 combatants"),
        ("add 999999999 Rat hidden=yes", "1,000 combatants"),
        ("roll 1001d6", "1,000 dice"),
        ("roll 999999999999d6", "1,000 dice"),
        ("roll " + "+".join(["d6"] * 1001), "1,000 dice"),
        ("note " + "x" * 10_000_000, "10,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_each_limit_is_refused_by_name(table, command, limit):
    assert limit in table.refusal(command)


@settings(max_examples=500)
@given(st.text("0123456789dDkhl%+-−– ", max_size=12) | st.text(max_size=6))
def test_dice_that_can_be_read_can_be_read_back(text):
    with suppress(Refusal):
        dice = parse_dice(text)
        assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize("system", SYSTEMS)
def test_mangled_saves(system):
    with open_demo(system) as save:
        whole = save.path.read_bytes()
    chance = random.Random(1)
    splinters = [b"\n", b"\0", b"\xff", b'"', b"{", b"]", b",", b"-", b"9", b"1e999", b"null", b"\\ud800", b"[" * 5000]
    refused = 0
    for _ in range(150):
        save.path.write_bytes(mangled(whole, chance, splinters))
        try:
            load_game(save.path)
        except SaveError as error:
            assert save.path.name in str(error) and str(error).isprintable()
            refused += 1
    assert refused > 30

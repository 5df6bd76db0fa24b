"""Seeded damage to every sample: an import gives creatures that can be saved, or one line, and never a crash."""

import json
import random
import re

import pytest

from rules.registry import load_system
from saves.codec import codec_for
from saves.errors import SaveError
from tests.saves.importers.lurker import SAMPLES, read, sample

ROUNDS = 60
JUNK = (
    *("", "\n", " ", "(", ")", "*", "-", ":", ".", "|", "{{", "}}", "#", '"', "\x00", "\x1b[2J", "\ud800", "²", "٣"),
    *("0", "99999999999", "0d0", "9999d9999", "DC 0", "Armor Class 1", "Hit Points", "Actions", "Recharge 9", "0/Day"),
)
VALUES = (None, True, -1, 1.5, 1e400, 10**30, "", "x", "\ud800", [], {}, [None], [[]], {"name": {}}, [{"name": 3}])


def damaged_text(text, dice):
    pieces = re.split(r"(\W)", text)
    for _ in range(dice.randint(1, 6)):
        at = dice.randrange(len(pieces))
        pieces[at : at + dice.choice([0, 1, 1, 20])] = [dice.choice((*JUNK, dice.choice(pieces)))]
    return "".join(pieces)


def damaged_data(data, dice):
    if not isinstance(data, dict | list) or not data or dice.random() < 0.1:
        return damaged_text(data, dice) if isinstance(data, str) and dice.random() < 0.5 else dice.choice(VALUES)
    key = dice.choice(list(data) if isinstance(data, dict) else range(len(data)))
    data[key] = damaged_data(data[key], dice)
    return data


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_never_crashes_an_import(name):
    dice, text, codec = random.Random(name), sample(name), codec_for(load_system("londolon"))
    came_in = 0
    for _ in range(ROUNDS):
        as_data = name.endswith((".json", ".monster")) and dice.random() < 0.8
        try:
            imported = read(json.dumps(damaged_data(json.loads(text), dice)) if as_data else damaged_text(text, dice))
        except SaveError as error:
            assert str(error).isprintable()
            continue
        for creature in imported.creatures:
            came_in += 1
            stored = json.dumps(codec.write(creature.sheet), ensure_ascii=False).encode()
            assert codec.read(json.loads(stored), type(creature.sheet)) == creature.sheet
            assert all(each.name.isprintable() and each.text.isprintable() for each in creature.sheet.block.abilities)
        assert all(each.where.isprintable() and each.why.isprintable() for each in imported.skipped)
    assert came_in > 0

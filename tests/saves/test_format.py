"""The format of saves and libraries, held to each release's list in formats/."""

import json
from copy import deepcopy

import pytest

from rules.core.copying import changed
from rules.core.encounter import Encounter, Sheet
from tests.saves.format_list import FOLDER, breaks, current


def listed(path):
    return json.loads(path.read_text(encoding="utf-8"))


def test_the_list_is_up_to_date():
    assert current() == listed(FOLDER / "current.json"), "Run python -m tests.saves.format_list"


@pytest.mark.parametrize("release", sorted(FOLDER.glob("release-*.json")), ids=lambda path: path.stem)
def test_whatever_a_release_stored_still_reads_the_same(release):
    now = current()
    assert [fault for system, old in listed(release).items() for fault in breaks(old, now[system])] == []


@pytest.mark.parametrize(
    ("slip", "fault"),
    [
        (lambda fields: fields.update(again=fields.pop("repeat_save")), "Inflicted.repeat_save is gone"),
        (lambda fields: fields.update(repeat_save="bool = true"), "Inflicted.repeat_save was"),
        (lambda fields: fields.update(depth="int"), "Inflicted.depth needs a default"),
    ],
)
def test_a_renamed_field_a_new_default_and_a_new_required_field_are_caught(slip, fault):
    old = listed(FOLDER / "release-1.json")["londolon"]
    new = deepcopy(old)
    slip(new["classes"]["Inflicted"])
    (found,) = breaks(old, new)
    assert found.startswith(fault)


def test_a_misspelt_field_cannot_be_changed():
    with pytest.raises(TypeError, match="Sheet has no field stauts"):
        changed(Sheet(), stauts="dead")
    with pytest.raises(TypeError, match="stauts"):
        Encounter(scene=Sheet()).with_scene(stauts="dead")

import pytest

from rules.core.errors import Refusal
from saves.live_game import LiveGame
from saves.themes import themes_folder

THEME = """
title = "The Café Cellar"
opening = "The stairs go down."
goal = "Find the landlord."
victory = "He is found."
clock = "Closing"
leader = "Landlord"

[orlandia]
bands = [["Giant Rat", 'Cook hd=2 hp=9 ac=11 attack="Ladle 1d4"']]
leaders = ["Ogre"]

[lair]
name = "The Office"
text = "He is in."
zones = ["Door", "Rug", "Desk"]

[[fight]]
name = "The Racks"
text = "Bottles."
zones = ["Stair", "Racks", "Vault"]
crush = "Push a rack"

[[fight]]
name = "The Coal Hole"
text = "Coal."
zones = ["Hatch", "Heap", "Chute"]

[[hazard]]
name = "The Wet Floor"
text = "It is wet."
tries = { acrobatics = "Slide" }

[[find]]
name = "The Till"
text = "It is shut."
tries = { athletics = "Thump it" }
"""


def begin(path, content, name="Cellar.toml"):
    themes_folder().mkdir(parents=True)
    (themes_folder() / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    save = LiveGame(path / "delve.json", "orlandia", seed=1)
    try:
        save.run('pc Aria class=fighter level=3 hp=24 ac=16 attack="Axe 1d8"')
        save.run("delve cellar")
    finally:
        save.close()
    return save.game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_player_s_theme_is_played_and_the_save_no_longer_needs_it(tmp_path, encoding):
    assert begin(tmp_path, THEME.replace("\n", "\r\n").encode(encoding)).state.delve.theme.title == "The Café Cellar"
    (themes_folder() / "Cellar.toml").unlink()
    with LiveGame(tmp_path / "delve.json") as save:
        save.run("choose")
        assert {one.kind for one in save.game.state.present()} <= {"Aria", "Giant Rat", "Cook"}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"Closing"', "Closing", "Cellar.toml, line 6: the value is missing, or is text that needs quotes"),
        ("goal =", "gaol =", '"gaol" is not a key here. Did you mean goal?'),
        ('clock = "Closing"', "", "cellar.toml: clock is missing"),
        ('"Closing"', "6", "clock must be some text"),
        ('"Giant Rat"', '"Giant Ratt"', 'the foe "Giant Ratt": The library has no "Giant Ratt". Did you mean'),
        (
            '[["Giant Rat", \'Cook hd=2 hp=9 ac=11 attack="Ladle 1d4"\']]',
            '["Giant Rat"]',
            "bands must be written as [[",
        ),
        ('"Stair", "Racks", "Vault"', '"Stair", "stair", "Vault"', "fight 1: zones must be 3 to 5 different names"),
        ('crush = "Push a rack"', 'crush = "Push"\nat = "Roof"', 'at is "Roof", and must be Stair, Racks or Vault'),
        (" hp=9", "", "it has no hp"),
        ("acrobatics", "acrobatic", 'hazard 1, [tries]: "acrobatic" is not a key here. Did you mean acrobatics?'),
        ("[[hazard]]", "[hazard]", "each hazard must begin with [[hazard]]"),
        ("[[hazard]]", "[[hazzard]]", "Did you mean hazard?"),
        ("[orlandia]", "[orlanda]", "[orlanda] is not a system. Did you mean orlandia?"),
    ],
)
def test_a_fault_in_a_theme_is_named_with_its_place(tmp_path, right, wrong, message):
    with pytest.raises(Refusal) as refused:
        begin(tmp_path, THEME.replace(right, wrong))
    assert message in str(refused.value)

import pytest

from rules.core.errors import Refusal
from rules.core.language.completion import complete
from saves.live_game import LiveGame


@pytest.fixture
def play(tmp_path):
    def play(name, script, system="londolon"):
        with LiveGame(tmp_path / f"{name}.json", system, seed=1) as save:
            for line in script.split("; "):
                save.run(line)
            return {one["name"]: one for one in save.run("state").result["combatants"]}

    return play


@pytest.mark.parametrize("system", ["londolon", "orlandia"])
def test_a_kept_monster_comes_back_rested_under_its_plain_name(play, system):
    play("one", "add 2 Thug hp=20 ac=12; damage B 5; condition B prone; keep B", system)
    thug = play("two", "add thug ac=14", system)["Thug"]
    assert (thug["hp"], thug["ac"], thug["conditions"]) == (20, 14, [])


def test_each_system_has_its_own_library(play):
    play("one", "add Lurker hp=20; keep A")
    with pytest.raises(Refusal, match="has no"):
        play("two", "add Lurker", "orlandia")


def test_the_library_comes_before_the_bestiary_and_never_changes_an_old_fight(play):
    play("old", "add goblin")
    play("edit", "add goblin hp=99; keep A")
    assert play("new", "add goblin")["Goblin"]["hp"] == 99
    assert play("old", "state")["Goblin"]["hp"] == 7


def test_party_from_copies_heroes_as_they_stand(play):
    play(
        "one",
        'pc Aria hp=28 slots=2; pc Bron hp=9; add ogre; set Aria uses="level 1 slot:1"'
        "; start; damage A 4; condition A poisoned",
    )
    party = play("two", "pc Bron hp=31; party from one")
    assert list(party) == ["Bron", "Aria"]
    aria = party["Aria"]
    assert (aria["hp"], aria["slots"], aria["conditions"], aria["initiative"]) == (24, [1], ["poisoned"], None)
    assert party["Bron"]["hp"] == 31


def test_a_hippogryph_hero_carries_complications_and_a_kept_foe_does_not(play):
    play("one", "pc Wren mild=Winded hero-points=1; add Witch complications=yes mild=Singed; keep Witch", "hippogryph")
    both = play("two", "party from one; add witch", "hippogryph")
    assert (both["Wren"]["complications"]["mild"], both["Wren"]["hero_points"]) == ("Winded", 1)
    assert both["Witch"]["complications"]["mild"] is None


def test_named_parties_and_encounters(play):
    play("one", 'pc Aria; pc Bron; add 2 goblin; add wolf; keep party as=Wardens; keep foes as="Ford ambush"')
    everyone = play("two", "party wardens; encounter ford ambush")
    assert list(everyone) == ["Aria", "Bron", "Goblin 1", "Goblin 2", "Wolf"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("party from nowhere", "no party or save"),
        ("party from other", "a save for Orlandia"),
        ("party from empty", "has no heroes"),
        ("encounter nothing", "no encounter"),
    ],
)
def test_refusals_name_the_cause(play, command, cause):
    play("other", "pc Bran", "orlandia")
    play("empty", "add wolf")
    with pytest.raises(Refusal, match=cause):
        play("one", command)


def test_a_named_party_is_the_first_completion(play, tmp_path):
    play("one", "pc Aria; keep party as=Wardens")
    with LiveGame(tmp_path / "two.json") as save:
        assert complete("party ", save.game.scope()).options[:2] == ("Wardens", "from")

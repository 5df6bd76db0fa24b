from functools import cache

import pytest

from rules.core.autopilot.verb import take_step
from rules.core.dice_sources import SeededDice
from rules.core.events import Overruled
from rules.core.play import Play
from rules.core.verbs import Command
from rules.londolon.autopilot import choices, scoring
from rules.londolon.autopilot.options import repertoire
from rules.londolon.reader.aims import read_aim
from rules.registry import load_system
from rules.solo.simulation import play_out
from tests.rules.londolon.mirror import BAND, party_share, share_won
from tests.support import Table

SYSTEM = load_system("londolon")
SWORD = 'attack="Sword +5 1d8+3 slashing"'
ARIA = f"pc Aria hp=500 ac=10 init=1 {SWORD}"
BRON = f"pc Bron hp=500 ac=10 init=0 {SWORD}"
PARTY = f"""
pc Aria hp=60 ac=16 attacks=2 {SWORD} attack="Longbow +5 1d8 piercing"
pc Oren hp=40 ac=14 level=5 wis=18 caster=wis slots=4,3,2 spells="sacred flame,healing word,hold person,fireball,shield"
"""


def turn_of(foe, *more, seed=1):
    """The table after the autopilot has played the first turn, which is the foe's."""
    return Table("londolon", "\n".join([ARIA, f"add {foe} init=30", *more, "start", "auto"]), seed)


def attacks(table):
    return [line.split(", ")[1].split(":")[0] for line in table.log if " vs AC " in line]


def said(table, words):
    return any(words in line for line in table.log)


def test_a_multiattack_is_made_in_full_and_in_order():
    assert attacks(turn_of("owlbear")) == ["Beak", "Claws"]


def test_the_better_routine_is_chosen():
    assert attacks(turn_of("scout")) == ["Longbow", "Longbow"]
    assert attacks(turn_of("scout", "condition Aria prone")) == ["Shortsword with advantage (target prone)"] * 2


def test_a_multiattack_moves_on_when_its_target_falls():
    table = turn_of("owlbear", BRON, "set Aria hp=1 ac=1", seed=2)
    assert table["Aria"]["status"] == "dying"
    assert said(table, "Owlbear → Bron, Claws")


def test_a_dragon_breathes_when_it_can_and_otherwise_frightens_once_and_attacks():
    table = turn_of('"adult red dragon"', BRON)
    assert said(table, "uses Fire Breath on Aria and Bron")
    table.run("undo\nuse Fire Breath free\nauto")
    assert said(table, "uses Frightful Presence on Aria and Bron")
    assert attacks(table) == ["Bite", "Claw", "Claw"]
    table.run("clear party frightened\nauto all")
    assert not said(table, "Frightful Presence")


def test_no_breath_or_blow_is_wasted_on_the_immune():
    table = turn_of('"red dragon wyrmling"', "set Aria immune=fire")
    assert attacks(table) == ["Bite"]
    table = turn_of("ogre", BRON, "set Aria hp=5 immune=bludgeoning,piercing")
    assert said(table, "Ogre → Bron")


def test_legendary_actions_follow_a_players_own_turn():
    table = Table("londolon", f'{ARIA}\n{BRON}\nadd "adult red dragon" init=-5 auto=on\nstart\nnext')
    assert said(table, "has a legendary action to spend")
    assert table["Adult Red Dragon"]["budget"]["legendary"] < 3
    assert table.state["active"] == "Bron"


def test_a_lair_action_is_taken_once_a_round():
    lair = "Tremor. Each creature within 60 feet must succeed on a DC 15 Dexterity saving throw or be knocked prone."
    table = Table("londolon", f'{ARIA}\n{BRON}\nadd ogre init=-5 auto=on\nability Ogre "{lair}" section=lair\nstart')
    table.run("next")
    assert said(table, "uses Tremor on Aria and Bron")
    table.run("next")
    assert not said(table, "Tremor")


def test_legendary_resistance_is_kept_for_what_matters():
    table = Table("londolon", f'{ARIA}\nadd "adult red dragon" init=0 auto=on\nstart')
    table.run("save dragon dex 99 10 cold half")
    assert table["Adult Red Dragon"]["uses"]["Legendary Resistance"] == 3
    table.run("save dragon wis 99 condition=paralyzed")
    assert table["Adult Red Dragon"]["uses"]["Legendary Resistance"] == 2
    assert not table["Adult Red Dragon"]["conditions"]


@pytest.mark.parametrize(("foe", "total"), [("knight", 19), ("mage", 16)])
def test_a_reaction_is_spent_only_on_a_hit_that_it_turns(foe, total):
    table = Table("londolon", f"pc Aria init=20\nadd {foe} init=1 auto=on\nstart\nattack B {total + 1} 5")
    assert table["Aria"]["budget"]["action"] == 0
    hurt = table.state["combatants"][1]
    assert (hurt["damage_taken"], hurt["budget"]["reaction"]) == (5, 1)
    table.run(f"attack B {total} 5")
    spared = table.state["combatants"][1]
    assert (spared["damage_taken"], spared["budget"]["reaction"]) == (5, 0)


def test_the_autopilot_stops_when_a_player_could_cast_shield():
    setup = "pc Wren hp=99 ac=15 init=1 slots=2 spells=shield\nadd owlbear init=9 auto=on\nstart"
    table = Table("londolon", f"{setup}\nnext @ 9")
    assert (attacks(table), table.state["active"]) == (["Beak"], "Owlbear")
    table.run("Wren: cast shield\nnext @ 1")
    assert (attacks(table), table.state["active"], table["Wren"]["hp"]) == (["Claws"], "Wren", 99)


def test_the_dead_have_their_last_word():
    table = Table("londolon", f"{ARIA}\nadd magmin init=0 auto=on\nadd zombie init=0 auto=on\nstart")
    table.run("damage Magmin 99")
    assert said(table, "uses Death Burst on Aria")
    table.run("damage Zombie 21\ndamage Zombie 1 @ 20")
    assert (table["Zombie"]["status"], table["Zombie"]["hp"]) == ("up", 1)


def test_a_mage_blasts_a_crowd_and_spends_little_on_one_who_is_nearly_down():
    assert said(turn_of("mage", BRON, "set party hp=40/40"), "casts Cone of Cold at level 5 on Aria and Bron")
    assert said(turn_of("mage", "set Aria hp=3"), "casts Magic Missile at level 1 on Aria")


def test_a_spell_that_lasts_is_used_again_and_not_cast_again():
    table = turn_of('Cleric hp=99 ac=10 caster=wis slots=0,3 spells="spiritual weapon"')
    assert said(table, "casts Spiritual Weapon")
    table.run("next\nauto")
    assert said(table, "uses Spiritual Weapon on Aria")
    assert not said(table, "casts Spiritual Weapon")


def test_a_fallen_ally_is_healed_first_with_the_lowest_slot_except_by_a_brute():
    fallen = ["add ogre init=0", "damage Aria 500"]
    assert said(turn_of("priest side=party", *fallen), "casts Cure Wounds at level 1 on Aria")
    assert turn_of("priest side=party tactic=brute", *fallen)["Aria"]["status"] == "dying"


def test_the_dying_save_the_prone_stand_and_trolls_regenerate():
    table = Table("londolon", f"{ARIA}\nadd troll init=0\ndamage Aria 500\nstart\ndamage Troll 30\nauto")
    assert said(table, "death save")
    table.run("condition Troll prone\nauto")
    assert (table["Troll"]["hp"], table["Troll"]["conditions"]) == (64, [])


def test_each_tactic_picks_its_own_target():
    cast = [f"pc Giant hp=900 ac=10 {SWORD}", f"pc Frail hp=9 ac=10 {SWORD}", 'pc Dire hp=20 ac=10 attack="Ray +9 9d8"']
    for tactic, target in (("cunning", "Dire"), ("brute", "Giant"), ("cowardly", "Frail")):
        assert said(turn_of(f"goblin tactic={tactic}", *cast), f"Goblin → {target}")
    assert attacks(turn_of("goblin tactic=cowardly")) == ["Shortbow"]


def test_an_ally_brings_pack_tactics_and_martial_advantage():
    assert attacks(turn_of("wolf")) == ["Bite"]
    assert attacks(turn_of("wolf", "add rat init=0")) == ["Bite with advantage (Pack Tactics)"]
    assert said(turn_of("hobgoblin", "add rat init=0", "set Aria ac=-9"), "2d6 (")


def test_an_attack_waits_for_the_condition_that_it_needs():
    assert attacks(turn_of("mammoth", "set Aria str=50")) == ["Gore"]
    assert attacks(turn_of("mammoth", "condition Aria prone"))[0].startswith("Stomp")


@pytest.mark.parametrize(
    ("text", "most"),
    [
        ("It exhales fire in a 60-foot cone. Each creature in that area must", 6),
        ("It spits acid in a line that is 30 ft. long and 5 ft. wide. Each creature in that line must", 1),
        ("Each creature within 10 ft. of it must", 2),
        ("Each creature in its space must", 2),
        ("It targets one creature within 60 feet. The target must", 1),
        ("Up to three creatures of its choice must", 3),
    ],
)
def test_an_area_is_a_head_count(text, most):
    assert read_aim(text).most == most


@pytest.mark.parametrize("seed", range(10))
def test_the_choice_at_a_glance_is_the_one_that_weighing_everything_makes(seed):
    table = Table("londolon", f"add goblin\n{ARIA}\nadd 3 guard side=party hp=roll\nadd orc side=party hp=roll", seed)
    state = table.game.state
    goblin = state[1]
    known, foes = repertoire(goblin.sheet), choices.foes_of(state, goblin)
    plan = scoring.best(scoring.plans_for(state, goblin, known.actions, foes))
    glance = scoring.best_for_a_plain_attack(known.staple.attack.bonus, known.staple.mean, foes)
    assert (plan.candidate, plan.targets) == (known.staple, (glance.id,))


@cache
def against_a_party(name, tactic):
    table = Table("londolon")
    for line in (*PARTY.strip().splitlines(), f'add "{name}" tactic={tactic}', "start"):
        table.game.run(line)
    return table.game.state


class Checked(Play):
    """Fails if whoever is up does something that `choices` did not list, leaving aside its targets."""

    def do(self, command):
        name = command.arguments.get("name", "")
        ability = self.state[command.actors[0]].sheet.ability(name) if command.actors else None
        is_reaction = command.verb.name == "revise" or name in ("shield", "counterspell", "hellish rebuke")
        is_reaction |= bool(ability) and ability.section in ("trait", "reaction")
        if command.actors == (self.state.active,) and not is_reaction:
            assert kind_of(command) in {kind_of(each) for each in SYSTEM.choices(self.state).commands}
        super().do(command)


def kind_of(command):
    return command.verb, *(command.arguments.get(key) for key in ("name", "with_", "level", "again"))


@pytest.mark.parametrize("tactic", ["cunning", "random"])
def test_every_srd_monster_finishes_a_fight_by_the_rules(tactic):
    for name in SYSTEM.bestiary().names()[:: 3 if tactic == "random" else 1]:
        state = against_a_party(name, tactic)
        play = Checked(SYSTEM, state, SeededDice(name))
        take_step(play, Command(SYSTEM.verbs["auto"], {"extent": "all"}))
        # It takes cunning for a vampire to leave a form in which it cannot fight.
        assert play.result["winner"] or (tactic == "random" and name.startswith("Vampire, ")), name
        assert not any(isinstance(event, Overruled) for event in play.events), name


@pytest.mark.parametrize(
    "name", [*SYSTEM.bestiary().names()[::16], "Troll", "Shadow", "Hydra", "Black Pudding", "Mage"]
)
def test_a_simulation_which_keeps_no_records_ends_as_the_same_fight_does_in_play(name):
    state = Table("londolon", f'add 4 guard side=party\nadd "{name}"\nstart').game.state
    play = Play(SYSTEM, state, SeededDice(name))
    take_step(play, Command(SYSTEM.verbs["auto"], {"extent": "all"}))
    simulated = play_out(SYSTEM, state, name).state
    assert (simulated.combatants, simulated.round) == (play.state.combatants, play.state.round)


def test_a_mirror_match_is_even():
    # A tie for initiative, one fight in twenty, goes to the party. The rest of the margin is three standard errors.
    assert party_share(("Guard", "Goblin"), 1000) == pytest.approx(0.5, abs=0.06)


def test_cunning_beats_random():
    assert share_won(BAND, "cunning", "random", 150) >= 0.65

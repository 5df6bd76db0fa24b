"""The autopilot's use of whatever is written in the effects language."""

import pytest

from rules.core.autopilot.loop import sides_left
from rules.londolon.autopilot import prospects
from rules.londolon.autopilot.sway import sway_of
from rules.solo.forecast import play_fights
from tests.support import Table

SWORD = 'attack="Longsword +30 1d8+3 slashing"'
ARIA = f"pc Aria hp=60 ac=16 init=20 {SWORD}"


def log_of(*lines, seed=1):
    return "\n".join(Table("londolon", "\n".join(lines), seed).log)


def first_turn(keys, foe, *more):
    hero = f"pc Aria hp=60 ac=14 str=16 init=30 {SWORD} {keys}"
    return log_of(hero, f"add {foe} init=1", *more, "start", "auto")


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("attack +1d4; saves +1d4", "attack +1"),
        ("resist all", "resist fire"),
        ("attacked dis", "attacked dis if attacker fiend"),
        ("turn start: heal 5", "checks adv"),
        ("checks dis", "attack dis"),
        ("attack dis", "also stunned"),
        ("speed -10", "turn start: take 2d6 fire"),
    ],
)
def test_a_line_is_valued_by_its_clauses(better, worse):
    assert sway_of("odd", better).lean > sway_of("odd", worse).lean


def test_conditions_that_bring_each_other_are_valued_once():
    assert sway_of("odd", "also odd; cannot act").work == -1


@pytest.mark.parametrize(
    ("keys", "used"),
    [
        ("class=barbarian level=5", "uses Rage"),
        ("class=paladin level=5", "uses Divine Smite"),
        ("class=fighter level=5", "uses Action Surge"),
        ("class=monk level=5", "uses Stunning Strike"),
        ("class=wizard level=5 int=18 spells=fireball", "casts Fireball"),
    ],
)
def test_a_days_resources_go_on_a_giant_and_not_on_a_kobold(keys, used):
    assert used in first_turn(keys, '"hill giant"')
    assert used not in first_turn(keys, "kobold", "set Kobold hp=15")


@pytest.mark.parametrize(
    ("keys", "used"),
    [
        ("class=fighter level=5", "Second Wind"),
        ("class=paladin level=5", "Lay on Hands"),
        ("class=druid level=4", "Wild Shape"),
    ],
)
def test_a_hero_looks_after_itself_only_once_it_is_hurt(keys, used):
    assert f"uses {used}" in first_turn(keys, '"hill giant"', "damage Aria 50")
    assert f"uses {used}" not in first_turn(keys, '"hill giant"')


def test_a_rage_comes_before_the_attack():
    log = first_turn("class=barbarian level=1", '"hill giant"')
    assert log.index("uses Rage") < log.index("Longsword")


def test_only_the_undead_are_turned():
    cleric = "class=cleric level=5 subclass=none wis=20"
    assert "uses Turn Undead on Zombie 1, Zombie 2" in first_turn(cleric, "5 zombie")
    assert "Turn Undead" not in first_turn(cleric, "5 orc")


def test_a_bard_inspires_a_friend():
    bron = f"pc Bron hp=40 ac=16 init=2 {SWORD}"
    assert "uses Bardic Inspiration on Bron" in first_turn("class=bard level=5 cha=16", "2 ogre", bron)


def test_a_rogue_dodges_and_a_mage_counters():
    rogue = f"pc Aria class=rogue level=5 hp=60 ac=1 init=1 auto=on {SWORD}"
    assert "uses Uncanny Dodge" in log_of(rogue, "add ogre init=20", "start", "attack Aria @15")
    wizard = "pc Wren hp=30 ac=12 init=30 caster=int slots=4,3,2"
    log = log_of(wizard, "add mage auto=on init=1", "start", "cast fireball Mage")
    assert "Fireball is countered" in log


def test_summoned_creatures_are_played_too():
    druid = 'pc Aria hp=90 ac=16 init=30 level=5 caster=wis slots=4,3,2 spells="conjure animals,produce flame"'
    table = Table("londolon", f"{druid}\nadd 2 ogre init=1\nstart")
    assert table.run("auto all")["winner"]
    summoned = next(line for line in table.log if line.startswith("Summoned ")).split()[1]
    assert any(line.startswith(summoned) and "→ Ogre" in line for line in table.log)


def test_a_fight_is_not_over_while_a_troll_will_get_up():
    table = Table("londolon", f"{ARIA}\nadd troll init=1\nstart\ndamage Troll 84")
    assert sides_left(table.game.system, table.game.state) == {"party", "foes"}
    assert table.run("auto all")["winner"] == "party"
    assert "Auto: Aria keeps Troll down with a torch" in table.log
    assert table["Troll"]["status"] == "dead"


def test_a_spell_finishes_a_troll_in_place_of_a_torch():
    log = first_turn('caster=int int=20 spells="ray of frost,fire bolt"', "troll", "damage Troll 84")
    assert "casts Fire Bolt on Troll" in log


def test_a_gaze_tries_each_foe_once_as_its_turn_begins():
    log = log_of(ARIA, "set Aria con=50", "add medusa auto=on init=1", "start", "auto")
    assert log.count("Medusa uses Petrifying Gaze on Aria") == 2


def test_a_short_aura_reaches_only_those_who_fight_hand_to_hand():
    archer = 'pc Rook hp=500 ac=30 init=2 attack="Longbow +5 1d8 piercing ranged"'
    log = log_of(ARIA, archer, "add balor init=30", "start", "auto")
    assert "uses Fire Aura on Aria\n" in log


def test_a_rider_picks_the_target():
    weakling = f"pc Bron hp=60 ac=16 str=3 init=2 {SWORD}"
    assert "Shadow → Bron" in log_of(ARIA, weakling, "add shadow init=30", "start", "auto")


def test_a_vampire_leaves_a_form_that_it_cannot_fight_in():
    table = Table("londolon", f'{ARIA}\nadd "vampire, bat form"\nstart')
    assert table.run("auto all")["winner"] == "foes"


def test_remembered_prospects_change_no_fight(monkeypatch):
    party = "\n".join(f"pc {each} class={each} level=5 build=standard" for each in ("cleric", "wizard", "fighter"))
    game = Table("londolon", f"{party}\nadd young green dragon\nadd ghoul").game
    remembering = play_fights(game.system, game.state, 1, range(8))
    monkeypatch.setattr(prospects, "look_of", lambda one: None)
    assert play_fights(game.system, game.state, 1, range(8)) == remembering

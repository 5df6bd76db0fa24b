import random
import re

import pytest

from rules.core.errors import NotUnderstood
from rules.londolon.reader.abilities import MOST_ENTRIES, Entry, read_abilities, read_entries
from rules.londolon.reader.spellcasting import read_spellcasting
from rules.londolon.statblock import Limit
from tests.rules.londolon.reader.gist import gist, read
from tests.rules.londolon.reader.test_wordings import BEAST, WORDINGS
from tests.support import Table

BLAST = "Each creature must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) fire damage."
DOZE = "Each creature must succeed on a DC 11 Wisdom saving throw or fall unconscious."


@pytest.mark.parametrize(
    ("suffix", "limit", "cost", "remark"),
    [
        ("(Recharge 5-6)", Limit("roll", recharge=5), 1, ""),
        ("(recharge 4–6)", Limit("roll", recharge=4), 1, ""),
        ("(Recharge 5 − 6)", Limit("roll", recharge=5), 1, ""),
        ("(Recharges 6)", Limit("roll", recharge=6), 1, ""),
        ("(Costs 2 Actions, Recharge 5-6)", Limit("roll", recharge=5), 2, ""),
        ("(Rage Only Recharge 5–6)", Limit("roll", recharge=5), 1, " (Rage Only)"),
        ("(3/day)", Limit("day", 3), 1, ""),
        ("(1/ Day", Limit("day"), 1, ""),
        ("(1/Day, While Bloodied)", Limit("day"), 1, " (While Bloodied)"),
        ("(3/Day, or 4/Day in Lair)", Limit("day", 3), 1, " (or 4/Day in Lair)"),
        ("(Recharges after a Short or Long Rest)", Limit("rest"), 1, ""),
        ("(Recharge: Short/Long Rest)", Limit("rest"), 1, ""),
        ("(2/Short Rest)", Limit("rest", 2), 1, ""),
        ("(Recharges after a Long Rest)", Limit("day", long_rest=True), 1, ""),
        ("(1/Turn)", Limit("turn"), 1, ""),
        ("(3 Actions)", None, 3, ""),
        ("(1/Week)", None, 1, " (1/Week)"),
        ("(Recharges after 1 Hour)", None, 1, " (Recharges after 1 Hour)"),
    ],
)
def test_a_usage_suffix_is_no_part_of_the_name(suffix, limit, cost, remark):
    (puff,) = read_entries([Entry(f"Puff {suffix}", "Smoke.")])
    assert (puff.name, puff.limit, puff.cost, puff.text) == ("Puff", limit, cost, f"Smoke.{remark}")


def test_other_brackets_stay_in_the_name():
    assert read("Claw (Bear Form Only). It swipes.").name == "Claw (Bear Form Only)"


@pytest.mark.parametrize(
    ("text", "aim"),
    [
        ("Jab. Melee Weapon Attack: +4 to hit, reach 10 ft., one creature. Hit: 1 fire.", (10, (), True, None)),
        ("Longbow. Ranged Weapon Attack: +4 to hit 80/320' one target 1 fire.", (None, (80, 320), False, "projectile")),
        (
            "Spear. Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft., one target. Hit: 1 fire.",
            (5, (20, 60), False, "thrown"),
        ),
        ("Arrow. Ranged Spell Attack: +4 to hit, 60 ft., one target, 1 fire.", (None, (60,), False, None)),
    ],
)
def test_reach_range_and_ammunition(text, aim):
    attack = read(text).attack
    assert (attack.reach, attack.range, attack.creature_only, attack.ammunition) == aim


@pytest.mark.parametrize(
    "entries",
    [
        [Entry("Breath (Recharge 6)", f"It uses one of the following. Hot Breath. {BLAST} Dull Breath. {DOZE}")],
        [Entry("Breath (Recharge 6)", f"Uses one of the following:Hot Breath. {BLAST}Dull Breath. {DOZE}")],
        [
            Entry("Breath (Recharge 6)", "It uses one of the following:"),
            Entry("Hot Breath", BLAST),
            Entry("Dull Breath", DOZE),
        ],
    ],
)
def test_options_share_one_limit(entries):
    assert [(each.name, each.shares, gist(each)) for each in read_entries(entries)] == [
        ("Breath", "", "dex 12 2d6 fire"),
        ("Hot Breath", "Breath", "dex 12 2d6 fire"),
        ("Dull Breath", "Breath", "wis 11 unconscious"),
    ]


def test_stray_paragraphs_and_numbered_rows_are_mended():
    stray = "If the toad takes 10 damage in a turn, it spits the creature out again"
    read = read_entries([Entry("Gulp", "It swallows."), Entry(stray, ""), Entry("1", f"Sleep Hex. {DOZE}")])
    assert [(each.name, each.text) for each in read] == [("Gulp", f"It swallows. {stray}"), ("Sleep Hex", DOZE)]


def test_a_feature_grants_standard_actions_as_a_bonus_action():
    assert read("Slip. It can take the Disengage or Hide action as a bonus action.").bonus_actions == (
        "disengage",
        "hide",
    )


def test_spell_slots_and_lists():
    casting = read_spellcasting(
        read_abilities(
            "Spellcasting. It is a 3rd-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 12,"
            " +4 to hit with spell attacks).\n- Cantrips (at will): light"
            "\n- 1st level (4 slots): *bless*, cure wounds (self only)\n- 2nd level (2 slots): silence"
        )
    )
    assert (casting.ability, casting.dc, casting.attack_bonus, casting.level) == ("wis", 12, 4, 3)
    assert (casting.slots, casting.prepared) == ((4, 2), ("light", "bless", "cure wounds", "silence"))


def test_spell_lists_that_lost_their_commas_are_parted_at_known_spells():
    text = "Spellcasting. Cha (DC 14): At will: mage hand reed song light3/day ea: mass cure wounds sleep"
    casting = read_spellcasting(read_abilities(text))
    assert (casting.ability, casting.dc, casting.at_will) == ("cha", 14, ("mage hand", "reed song", "light"))
    assert casting.per_day == {"mass cure wounds": 3, "sleep": 3}


def test_an_ability_needs_a_name_and_a_creature_has_a_limit():
    with pytest.raises(NotUnderstood, match="starts with its name"):
        read("Melee Weapon Attack: +4 to hit. Hit: 1 fire damage.")
    with pytest.raises(NotUnderstood, match="The limit is 200"):
        read_entries([Entry("Same", "Again.")] * (MOST_ENTRIES + 1))


def test_spliced_wordings_never_crash_and_every_number_read_was_printed():
    dice, known = random.Random(1), [ability for text in BEAST for ability in read_abilities(text)]
    texts = [text.partition(". ")[2].split(" ") for text, _ in WORDINGS]
    for _ in range(1000):
        words = [word for text in dice.sample(texts, 3) for word in text[dice.randrange(9) :][: dice.randrange(40)]]
        text = " ".join(words)
        (ability, *_) = read_abilities(f"{dice.choice(['Gust', 'Multiattack'])}. {text}", known)
        attack, save = ability.attack, ability.save
        damage = (*(attack.damage if attack else ()), *(save.damage if save else ()))
        pools = [number for each in damage for pool in each.dice.pools for number in (pool.count, pool.sides)]
        numbers = {*pools, *([abs(attack.bonus)] if attack else ()), *([save.dc] if save else ())}
        assert numbers <= set(map(int, re.findall(r"\d+", text))), text


def test_different_abilities_with_one_name_can_each_be_named():
    entries = [Entry("Hex", BLAST), Entry("Hex", DOZE), Entry("Hex", DOZE, "legendary")]
    assert [ability.name for ability in read_entries(entries)] == ["Hex", "Hex (2)", "Hex"]


def test_damage_that_no_save_avoids_is_dealt_on_a_success():
    table = Table("londolon", "pc Ann hp=20 ac=10 init=1\nadd Imp hp=9 ac=10 init=20\nstart")
    text = "Each foe takes 7 (2d6) fire damage and must succeed on a DC 12 Strength saving throw or fall prone."
    table.run(f'ability imp "Gust. {text}"\nuse Gust Ann total=19 average')
    assert table["Ann"]["hp"] == 13
    assert not table["Ann"]["conditions"]


def test_a_bloodied_swarm_deals_less_of_its_added_damage_too():
    table = Table("londolon", "pc Ann hp=20 ac=10 init=1\nadd Gnats hp=4/10 ac=10 init=20\nstart")
    hit = "7 (2d6) piercing damage plus 9 (2d8) acid damage"
    weaker = "3 (1d6) piercing damage plus 4 (1d8) acid damage if the swarm has half its hit points or fewer"
    table.run(f'ability gnats "Nips. Melee Weapon Attack: +5 to hit. Hit: {hit}, or {weaker}."')
    table.run("use Nips Ann total=15 average")
    assert table["Ann"]["hp"] == 13

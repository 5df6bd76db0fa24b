import pytest

from rules.core.errors import NotUnderstood, Question
from rules.core.play import Answers
from rules.londolon import data
from rules.londolon.magic import srd_spells
from tests.support import Table

CLASSES = list(data.load("builds")["classes"])


def hero(keys, *more):
    return Table("londolon", "\n".join((f"pc Ash {keys}", *more)))


def figures(table):
    sheet = table.game.state[1].sheet
    attacks = {each.name: f"{each.attack.bonus:+} {each.attack.damage[0].dice}" for each in sheet.listed_attacks}
    return sheet.max_hp, sheet.ac, sheet.scores, attacks


def spells(table):
    return set(srd_spells.listed_spells(table.game.state[1].sheet))


def level_up(table, *answers):
    """The prompts that `level` raised, each answered in turn."""
    given, prompts = {}, []
    while True:
        try:
            table.game.run("level Ash", Answers(given, can_ask=True))
        except Question as question:
            given[question.key] = answers[len(prompts)]
            prompts.append(question.prompt)
        else:
            return prompts


def test_a_standard_fighter():
    assert figures(hero("class=fighter level=5 build=standard")) == (
        *(44, 19, (18, 14, 14, 8, 12, 10)),
        {"Longsword": "+7 1d8+6", "Javelin": "+7 1d6+6"},
    )


@pytest.mark.parametrize("name", CLASSES)
def test_rising_to_a_level_gives_the_hero_built_at_it(name):
    risen, built = hero(f"class={name} build=standard"), hero(f"class={name} level=20 build=standard")
    for _ in range(19):
        risen.game.run("level Ash")
    assert built.log == ["Added Ash (A)"]
    assert (figures(risen), spells(risen)) == (figures(built), spells(built))
    assert all(srd_spells.find(spell).level is not None for spell in spells(built))


def test_other_keys_override_it_and_the_rest_follows():
    table = hero("class=ranger level=2 build=standard dex=20 hp=9 style=defense")
    assert figures(table)[:2] == (9, 17)
    assert figures(table)[3]["Longbow"] == "+7 1d8+5"
    assert figures(hero('class=rogue build=standard attack="Whip +1 1d4"'))[3] == {"Whip": "+1 1d4"}
    assert spells(hero("class=wizard build=standard spells=sleep")) == {"sleep"}
    assert spells(hero("class=wizard build=standard spells=+sleep,-shield")) & {"sleep", "shield", "fire bolt"} == {
        *("sleep", "fire bolt")
    }


def test_what_the_gm_has_changed_stays_at_the_next_level():
    table = hero(
        "class=paladin level=4 build=standard", 'set Ash ac=21 attack="Longsword +9 1d8+9 slashing"', "level Ash"
    )
    assert figures(table)[1::2] == (21, {"Longsword": "+9 1d8+9", "Javelin": "+7 1d6+6"})


@pytest.mark.parametrize("keys", ["", "class=artificer"])
def test_it_needs_a_class_that_it_knows(keys):
    assert "one of the SRD's classes" in Table("londolon").refusal(f"pc Ash {keys} build=standard")


def test_a_level_with_no_choice_asks_nothing():
    assert level_up(hero("class=wizard level=6 build=standard")) == []
    assert level_up(hero("class=wizard level=3")) == []


@pytest.mark.parametrize(("answer", "scores"), [("", (18, 14, 14)), ("dex con", (16, 15, 15)), ("feat", (16, 14, 14))])
def test_an_ability_score_improvement_is_asked_for(answer, scores):
    table = hero("class=fighter level=3 build=standard")
    assert level_up(table, answer) == ["Ash, ability score improvement?"]
    assert figures(table)[2][:3] == scores


def test_a_subclass_a_style_and_options_are_asked_for():
    table = hero("class=ranger")
    assert level_up(table, "duel") == ["Ash, fighting style?"]
    assert level_up(table, "", "horde") == ["Ash, ranger subclass?", "Ash, Hunter's Prey?"]
    sheet = table.game.state[1].sheet
    assert (sheet.career.styles, sheet.career.features) == (("dueling",), ("horde breaker",))
    table = hero("class=ranger level=2")
    assert level_up(table, "gloom stalker") == ["Ash, ranger subclass?"]
    assert level_up(hero('class="fighter 4,rogue 4"'), "fi") == ["Ash, a level in which class?"]


def test_a_score_stops_at_twenty():
    with pytest.raises(NotUnderstood, match="above 20"):
        level_up(hero("class=fighter level=3 str=19"), "str")

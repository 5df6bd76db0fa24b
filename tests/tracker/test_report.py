import csv
import io
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from rules.core.text import quote
from rules.registry import SYSTEMS
from saves.examples import finished_fight
from saves.live_game import LiveGame
from tests.support import Table
from tracker.cli import main
from tracker.report import csv as csv_report
from tracker.report import html, markdown
from tracker.report.csv import render_log
from tracker.report.html import render
from tracker.report.recap import recap

FIGHTS = """
    pc Zoë hp=40 ac=15 init=20 attack="Sword +5 1d8+3"
    add ogre init=5
    start
    attack Ogre @ 20 4 5
    note a mistake
    undo
    next
    attack A @ 1
    note It roars
    next
    attack Ogre @ 10 2
    amend 9 attack Ogre @ 10 8
    end
    note Loot
    add goblin
    start
    damage Goblin 9
"""
NAMES = [
    *("<script>alert(1)</script>", "<img src=x onerror=y>", "</title><b>", "&amp;", "=1+1", "+1", "-1+1", "@SUM(A1)"),
    *("[x](y)", "![x](y)", "a|b", "*a* _b_ `c` ~~d~~", "# Big", "1. One", "a\\", "x;=1+1", "http://a.example", "> q"),
]


class Page(HTMLParser):
    """The tags of a page, and its pieces of text."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.texts.append(data)


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def totals(system, script):
    return {each.name: each for each in recap(Table(system, script).game, "").chapters[0].totals}


@pytest.fixture
def path(tmp_path):
    with LiveGame(tmp_path / "ford.json", "londolon", 1) as save:
        for command in FIGHTS.strip().splitlines():
            save.run(command)
        yield save.path


def test_the_recap_goes_round_by_round_with_notes_and_without_what_was_taken_back(path, capsys):
    assert main(["report", str(path), "--fight", "1"]) == 0
    text = capsys.readouterr().out
    parts = ["# ford", "2 rounds.", "critical Sword", "It roars", "Loot", "## Ledger", "**Zoë**", "Round 2", "Totals"]
    assert sorted(parts, key=text.index) == parts
    assert not any(word in text for word in ("mistake", "Amended", "Goblin"))


def test_totals_are_for_each_fight(path, capsys):
    main(["report", str(path), "--format", "csv"])
    assert capsys.readouterr().out.splitlines()[:3] == [
        "fight,name,side,dealt,taken,attacks,hits,criticals,falls,d20s,mean,20s,1s",
        '1,"Zoë","party",23,0,2,2,1,0,2,15.0,1,0',
        '1,"Ogre","foes",0,23,1,0,0,0,1,1.0,0,1',
    ]
    main(["report", str(path), "--format", "csv", "--fight", "2"])
    assert [(row["name"], row["falls"]) for row in rows(capsys.readouterr().out)][-1] == ("Goblin", "1")


def test_a_restated_roll_counts_once_as_it_ended_and_a_defenders_die_is_theirs():
    found = totals("hippogryph", 'pc Ann element="Keen"\nadd Thug\nstart Ann\nattack Thug @ 9 10\ninvoke Keen\naccept')
    assert (found["Ann"].attacks, found["Ann"].hits, found["Ann"].faces, found["Ann"].dealt) == (1, 1, [9], 1)
    assert (found["Thug"].attacks, found["Thug"].faces, found["Thug"].taken) == (0, [10], 1)


def test_a_called_total_shows_no_die():
    found = totals("orlandia", "pc Ann init=9\nadd orc init=1\nstart\nattack Orc 19 2")
    assert (found["Ann"].hits, found["Ann"].faces, found["Ann"].mean, found["Orc"].taken) == (1, [], None, 2)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_page_has_its_chart_and_needs_no_other_file(system):
    title, game = finished_fight(system)
    story = recap(game, title)
    html = render(story)
    tags = Page(html).tags
    assert html.count('class="line"') == 2
    assert not any(tag in ("script", "link", "img") or "src" in names or "href" in names for tag, names in tags)
    assert "url(" not in html
    assert sum(bool(each.dealt) for each in story.chapters[0].totals) >= 2


def story_of(name):
    script = f"pc {quote(name)} hp=5 init=9\nadd Foe hp=5 init=1\nstart\ndamage A 5\nnote {name}"
    return recap(Table("londolon", script).game, name)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text(name):
    story, harmless = story_of(name), story_of("Ann")
    as_html = MarkdownIt("gfm-like").render
    for draw in (html.render, lambda each: as_html(markdown.render(each))):
        shown = Page(draw(story))
        assert shown.tags == Page(draw(harmless)).tags
        assert shown.texts.count(name) >= 3
    for table in (csv_report.render(story), render_log(story)):
        cells = [cell for row in rows(table) for cell in row.values()]
        assert name in cells or f"'{name}" in cells
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_a_files_name_gives_its_format_and_no_save_is_overwritten(path, capsys):
    saved = path.read_bytes()
    for name, opening in (("a.HTML", b"<!doctype"), ("a.csv", b"\xef\xbb\xbffight,"), ("a.txt", b"# ford")):
        assert main(["report", str(path), "-o", str(path.with_name(name))]) == 0
        assert path.with_name(name).read_bytes().startswith(opening)
    assert main(["report", str(path), "-o", str(path)]) == 1
    assert path.read_bytes() == saved


@pytest.mark.parametrize("number", ["0", "3", "-1"])
def test_a_fight_that_is_not_there_is_refused(path, capsys, number):
    assert main(["report", str(path), "--fight", number]) == 1
    assert capsys.readouterr().err == f"affray: There is no fight {number}: this save has 2 fights\n"


@pytest.mark.parametrize("script", ["", "pc Ann\nnote early"])
@pytest.mark.parametrize("render", [markdown.render, html.render])
def test_a_save_with_no_fight_says_so(script, render):
    assert "No fight has started." in render(recap(Table("londolon", script).game, "new"))


def test_a_file_name_for_another_format_is_refused(tmp_path, capsys):
    LiveGame(save := tmp_path / "night.json").close()
    assert main(["report", str(save), "-o", str(tmp_path / "night.pdf")]) == 1
    assert "cannot be a .pdf" in capsys.readouterr().err and not (tmp_path / "night.pdf").exists()


def test_options_and_asides_are_no_part_of_the_story():
    table = Table("londolon", "pc Aria\noption players-roll=on\ncondition Aria pronee")
    assert any("has no rules here" in line for line in table.log)
    story = markdown.render(recap(table.game, "Night"))
    assert "pronee" in story and "no rules" not in story and "players" not in story


AMBUSH = """
    pc Aria hp=10 ac=15 level=1 init=5 attack="Sword +5 1d8+3"
    pc Bron hp=40 ac=15 init=4 attack="Axe +5 1d12+60"
    add ogre init=20
    add 3 wolf init=1
    add Lurker hp=5 init=0 hidden=yes
    start
    attack Aria @ 15 4 4
    next
    next
    attack Ogre @ 15 1
    kill wolf*
    note It had a map
    kill Lurker
    end
    loot "a ruby" to=Bron
"""


def test_the_story_tells_who_won_who_fell_to_what_and_what_was_gained():
    chapter = recap(Table("londolon", AMBUSH).game, "").chapters[0]
    assert chapter.outcome == "The party won in 1 round."
    assert chapter.story == [
        (
            "Turning point",
            "In round 1, with the party at 80 percent health and the foes at 100, "
            "Bron's Axe dealt 61 damage to Ogre, a felling blow",
        ),
        ("Heroes down", "Aria fell to Ogre's Greatclub in round 1"),
        ("Foes down", "Wolf ×3 and Lurker; Ogre to Bron's Axe"),
        (
            "Biggest blows",
            "Bron's Axe dealt 61 damage to Ogre in round 1; Ogre's Greatclub dealt 12 damage to Aria in round 1",
        ),
        ("XP", "300 XP each to Aria and Bron; Aria can go up to level 2"),
        ("Loot", "a ruby (Bron)"),
        ("Note", "It had a map"),
    ]


def test_the_players_story_has_no_note_no_unseen_foe_and_no_figure_of_a_foes():
    story = str(recap(Table("londolon", AMBUSH).game, "", for_players=True).chapters[0].story)
    assert "Greatclub dealt 12" in story
    assert not any(word in story for word in ("map", "Lurker", "61", "percent"))


@pytest.mark.parametrize("render", [markdown.render, html.render])
def test_like_monsters_who_did_nothing_share_a_row(render):
    totals = render(recap(Table("londolon", AMBUSH).game, "")).partition("Criticals")[2].partition("A fair d20")[0]
    assert (totals.count("Wolf"), totals.count("Wolf ×3")) == (1, 1)


def test_a_step_that_ends_one_fight_and_begins_the_next_leaves_each_its_own_rounds():
    table = Table("orlandia", 'pc Kara class=fighter level=5 hp=40 ac=17 attack="Sword 1d8"')
    rounds = [table.run("solo easy\nauto all")["round"] for _ in range(3)]
    chapters = recap(table.game, "").chapters
    assert [len(each.fight.rounds) for each in chapters] == rounds
    assert all(" won in " in each.outcome for each in chapters)


def test_a_blow_that_catches_several_is_one_blow_under_its_own_name():
    table = Table(
        "londolon", "pc Aria hp=5\npc Bron hp=50\nadd hell hound init=30\nstart\nuse fire party @ 2 2 2 2 2 2 1 1"
    )
    story = dict(recap(table.game, "").chapters[0].story)
    assert story["Heroes down"].startswith("Aria fell to Hell Hound's Fire Breath in round 1")
    assert story["Biggest blows"] == "Hell Hound's Fire Breath dealt 24 damage in all to Aria and Bron in round 1"

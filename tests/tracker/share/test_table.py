"""The GM's screen and the players' phones together, with the server left out."""

import subprocess
import sys

import pytest
import segno

from tests.keyboard import Keyboard
from tests.phone import Phone
from tracker.share import panel
from tracker.share.host import DROPPED, MOVED_ON
from tracker.share.screen import qr_code

PARTY = """
    pc Aria hp=30 ac=15 init=20 attack="Sword +5 1d8+3 slashing"
    pc Bron hp=20 ac=12 init=10 level=3 caster=int int=16 slots=4,2 spells="fire bolt,shield,sleep"
    add ogre init=5
"""
FIGHT = f"{PARTY}\nstart"


class NoServer:
    link = "http://192.168.100.100:8417/abcdefghjkmnpqrstuvwxy/"

    def __init__(self, address, snapshot, post, receive, count):
        self.address, self.receive = address, receive
        self.show = self.change_token = self.stop = lambda *_: None


@pytest.fixture
def shared(tmp_path, monkeypatch):
    """Opens a fight, shares it, and gives a phone to each hero named."""
    monkeypatch.setattr(panel, "Server", NoServer)

    def share(script, *heroes, system="londolon", size=(120, 40)):
        gm = Keyboard.at_fight(tmp_path / "fight.json", script, system, size=size)
        gm.press(":share 127.0.0.1⏎⎋")
        sharing = panel.SharePanel.of(gm.first)
        return gm, *(Phone(sharing.host, str(hero), hero, sharing.server.receive) for hero in heroes)

    return share


def test_nothing_of_it_is_imported_until_a_fight_is_shared():
    script = "import sys, tracker.commands.play, tracker.ui.app; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"tracker.share", "uvicorn", "starlette", "jinja2", "segno", "ifaddr"}.isdisjoint(modules)


def test_one_key_shows_the_code_and_the_whole_link_at_80_by_24(shared, adapters):
    (gm,) = shared(FIGHT, size=(80, 24))
    gm.press("@s@")
    assert "no network" in gm.notice and "shared with" not in gm.text
    adapters["wlan0"] = "192.168.1.20"
    gm.press("@")
    assert NoServer.link in gm.text and all(row[0][0] in gm.text for row in qr_code(NoServer.link))
    gm.press("⎋")
    assert "shared with 0" in gm.text and NoServer.link not in gm.text


def test_the_code_is_drawn_module_for_module():
    rows = [row[0][0] for row in qr_code(NoServer.link)]
    drawn = [[cell in dark for cell in row] for row in rows for dark in (" ▄", " ▀")]
    assert drawn[:-1] == [list(map(bool, row)) for row in segno.make_qr(NoServer.link, "l").matrix_iter(border=4)]


def test_the_gm_picks_among_several_networks(shared, adapters):
    adapters |= {"docker0": "172.17.0.1", "wlan0": "192.168.1.20", "eth0": "169.254.3.3", "six": ("fe80::1", 0, 2)}
    (gm,) = shared(FIGHT)
    gm.press("@s@")
    assert gm.text.index("wlan0") < gm.text.index("docker0") and "eth0" not in gm.text
    gm.press("↓⏎")
    assert panel.SharePanel.of(gm.first).server.address.host == "172.17.0.1"


def test_a_hero_has_one_phone_until_the_gm_releases_them(shared):
    gm, aria, other = shared(FIGHT, "Aria", None)
    assert "Sword" in aria.text and "Action ●" in aria.text.replace("\xa0", " ") and "Sword" not in other.text
    assert "Another phone has Aria" in other.send("claim", hero="Aria")
    assert other.send("claim", hero="Ogre") == other.send("claim", hero="Nobody")
    assert other.send("end:End turn") == "Choose your hero first"
    gm.press("@r⏎⎋")
    assert "Who are you?" in aria.text and other.send("claim", hero="Aria") == ""
    gm.press("@c")
    assert "Who are you?" in other.text


def test_five_initiatives_cost_the_gm_no_key(shared):
    names = ["Aria", "Bron", "Cass", "Dov", "Eli"]
    gm, *phones = shared(f"option players-roll=on\npc {', '.join(names)}\nadd ogre init=0", *names)
    gm.press("n")
    assert "will not do" in phones[0].send("face", number=21)
    for total, phone in zip((7, 3, 9, 2, 5), phones, strict=True):
        assert "Initiative" in phone.text and phone.send("total", number=total) == ""
        assert "total" not in phone.buttons
    assert gm.state["order"] == ["Cass", "Aria", "Eli", "Bron", "Dov", "Ogre"]
    assert gm.stack.screens == [gm.first] and "You are next" in phones[0].text


def test_whoever_answers_first_counts_and_the_gm_loses_no_key(shared):
    gm, aria, bron = shared(f"option players-roll=on\n{FIGHT}", "Aria", "Bron")
    gm.press(":save A dex 15 6⏎1")
    assert "total" not in bron.buttons and aria.send("total", number=3) == ""
    gm.press("8")
    assert "answered that already" in gm.text
    gm.press("⏎:save B dex 15 6⏎")
    late = bron.stamp
    gm.press("19⏎")
    assert bron.send("total", late, number=1)
    assert (gm["Aria"]["hp"], gm["Bron"]["hp"]) == (24, 20)


def test_a_question_that_is_not_the_heros_own_roll_stays_with_the_gm(shared):
    gm, aria = shared("pc Aria init=1\nadd ogre init=5\nstart", "Aria")
    before = aria.html
    gm.press(":attack Aria @ 11⏎")
    assert "Does 17 hit Aria" in gm.text and aria.html == before


def test_a_proposal_is_previewed_taken_with_one_key_and_undone(shared):
    gm, aria = shared(FIGHT, "Aria", size=(80, 24))
    assert aria.send("usual:Sword", target="Ogre", total=17, damage=9) == ""
    assert "Aria proposes" in gm.text and "17 vs AC 11" in gm.text and "With the GM" in aria.text
    assert gm["Ogre"]["hp"] == 59 and "AC 11" not in aria.html
    gm.press("]")
    assert gm["Ogre"]["hp"] == 50 and "With the GM" not in aria.text
    assert "no attack left" in aria.send("usual:Sword", target="Ogre", total=17, damage=9)
    gm.press("u")
    assert gm["Ogre"]["hp"] == 59


def test_a_proposal_is_dropped_or_taken_back(shared):
    gm, aria = shared(FIGHT, "Aria")
    aria.send("end:End turn")
    gm.press("[")
    assert DROPPED in aria.text
    aria.send("end:End turn")
    aria.send("withdraw")
    gm.press("]")
    assert gm.state["active"] == "Aria" and "No player has proposed" in gm.notice


@pytest.mark.parametrize(("keys", "stands"), [('"hm⏎', True), ("Bd1⏎", True), ("n", False), ("Cd9⏎", False)])
def test_a_proposal_that_the_fight_has_overtaken_is_not_applied(shared, keys, stands):
    gm, aria = shared(FIGHT, "Aria")
    aria.send("usual:Damage", targets="Ogre", amount=7)
    gm.press(f"{keys}]")
    assert gm.last_command.startswith("Aria: damage") == stands and (MOVED_ON in aria.text) != stands


def test_trusted_proposals_go_through_but_wait_for_a_half_typed_line(shared):
    gm, aria = shared(f"option trust-phones=on\n{FIGHT}", "Aria")
    aria.send("usual:Heal", targets=["Aria", "Bron"], amount=2)
    assert gm.last_command == "Aria: heal targets=Aria,Bron amount=2"
    gm.press(":note ha")
    aria.send("end:End turn")
    gm.stack.tick()
    gm.press("lf⏎")
    assert (gm.last_command, gm.state["active"]) == ("note half", "Aria")
    gm.stack.tick()
    assert gm.state["active"] == "Bron" and gm.stack.interval is None


def test_a_trusted_proposal_asks_its_rolls_without_taking_the_gms_keys(shared):
    gm, aria = shared(f"option trust-phones=on players-roll=on\n{FIGHT}", "Aria")
    aria.send("usual:Sword", target="Ogre", total=17)
    assert gm.stack.screens == [gm.first] and "Slashing damage" in aria.text
    assert "too late" in aria.send("withdraw")
    gm.press("]6⏎")
    assert gm["Ogre"]["hp"] == 53 and "With the GM" not in aria.text


def test_nothing_is_sent_twice(shared):
    gm, aria = shared(f"option trust-phones=on\n{FIGHT}", "Aria")
    stamp = aria.stamp
    assert [bool(aria.send("usual:Damage", stamp, targets="Ogre", amount=7)) for _ in range(2)] == [False, True]
    assert gm["Ogre"]["hp"] == 52


def test_a_player_answers_their_own_offer_and_nobody_elses(shared):
    gm, aria, bron = shared(f"{FIGHT}\nnext\nnext\nattack Bron 14 9", "Aria", "Bron")
    (shield,) = [button for button in bron.buttons if button.startswith("offers:Shield")]
    assert aria.send(shield) == aria.send("end:End turn") == MOVED_ON
    bron.send(shield)
    gm.press("]")
    assert gm["Bron"]["hp"] == 20


@pytest.mark.parametrize("typed", ["3 force", '3" force "', "3 @ 1", "Bron: next", "force"])
def test_a_value_is_only_ever_a_value(shared, typed):
    gm, aria = shared(f"option trust-phones=on\n{FIGHT}\ndodge", "Aria")
    aria.send("usual:Sword", target="Ogre", total=19, damage=typed, force="on")
    gm.press("]")
    assert gm.last_command == "dodge"


def test_a_hidden_name_gets_the_answer_that_any_other_does(shared):
    gm, aria = shared(f"option trust-phones=on\n{PARTY}\nadd Lurker hp=9 init=15 hidden=yes\nstart", "Aria")
    replies = set()
    for guess in ("Lurker", "Nobody"):
        replies.add((aria.send("usual:Sword", target=guess), aria.send("more:Use object", what=guess)))
        assert "With the GM" in aria.text
        aria.send("withdraw")
    assert len(replies) == 1
    gm.press("n")
    assert "Your turn" in aria.text and aria.send("end:End turn") == MOVED_ON and gm.state["active"] == "Lurker"


def test_a_player_words_their_own_complication(shared):
    script = "option trust-phones=on\npc Aria\nadd Troll\nstart Troll\nstress Aria 5"
    gm, aria = shared(script, "Aria", system="hippogryph")
    naming = next(button for button in aria.buttons if button.startswith("offers:Name a mild"))
    assert aria.send(naming) == "Mild is missing" and aria.send(naming, mild='A "bad" knee') == ""
    gm.press("]")
    assert gm["Aria"]["complications"]["mild"] == 'A "bad" knee'


def test_a_crowd_is_folded_and_a_hero_sees_what_they_carry(shared):
    _, aria = shared(f"{PARTY}\nadd 20 goblin init=1\nstart\nloot Rope to=Aria", "Aria")
    assert len(aria.page.select("#order li")) == 4 and "Carries Rope" in aria.text


def test_names_stay_text(shared):
    name = "<i onclick='x'>{{7}}&"
    _, hero = shared(f'pc "{name}" init=9\nadd ogre init=1\nstart\ncondition A <script>', name)
    assert not hero.page.select("i, script") and name in hero.text and "<script>" in hero.text


def test_a_death_save_is_rolled_on_the_phone(shared):
    gm, bron = shared(f"option players-roll=on trust-phones=on\n{FIGHT}\ndamage Bron 20\nnext", "Bron")
    assert bron.send("offers:Death save") == "" and bron.send("face", number=20) == ""
    assert (gm["Bron"]["status"], gm["Bron"]["hp"]) == ("up", 1)

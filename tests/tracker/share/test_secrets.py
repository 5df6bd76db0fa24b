"""Whatever the GM and the players do, no secret is in anything that a phone is sent."""

import random
import re

import pytest

from rules.core.errors import Refusal
from rules.registry import SYSTEMS
from saves.examples import read_script
from saves.live_game import LiveGame, Order
from tests.monkey import Monkey
from tests.phone import Phone
from tracker.share.hero import HeroView, heroes
from tracker.share.host import Host
from tracker.views.public import public_view

# Every secret is a word or a number that nothing else on a page could be. A gauge's decimals are not one.
SECRET = re.compile(r"zyx|(?<![.\d])7[6-9]\d", re.I)
FOES = {
    "londolon": 'hp=7777 ac=777 speed=775 init=779 attack="Claw +771 1d4"',
    "orlandia": 'hp=7777 ac=777 speed=775 init=779 bth=77 attack="Claw 1d4"',
    "basic": 'hp=7777 ac=777 init=779 attack="Claw +771 1d4"',
    "hippogryph": 'dex=7 skill="Fight +7" attack=dex,fight physical=7 element="Zyxflaw"',
}
POINTED = (
    *("force Zyxhid: attack A", "force A: attack Zyxhid", "force Brute: attack A", "force A: attack Brute"),
    *("condition A zyxhid-bane", "condition A dazed until=end of=Zyxhid", "condition A held save=wis:777"),
    *("set A,B,Brute note=zyxnote", "zones Gate Yard", "set A,Zyxhid,Brute at=Yard", 'zone Gate feature="Zyxhid lair"'),
    *("condition A,B zyxhex secret save=wis:777", 'condition A zyxcurse secret does="ac +777; turn start: take 1"'),
    *('condition A,Brute zyxrot secret does="when hit: save con 777 or take 1"', "clear A zyxhex", "clear A zyxcurse"),
    *("note zyxnote", "save A,B dex 777 1d4", "force A: engage Zyxhid", "force Zyxhid: grapple A", "heal party 50"),
    *("force A: overcome 777 secret", "force A: attack Brute against=-777", "accept", "absorb", "next", "next", "next"),
)
# These are the GM's own ways of telling the players.
TELLING = re.compile(
    r"zyxflaw|reveal|enter|hidden=|side=|rename|amend|undo|\b(add|pc|all|solo|end|remove)\b(?! of)", re.I
)


def tap(phone, chance):
    """Send one of the page's forms, filled in anyhow, and return the reply."""
    game, (hero,) = phone.host.snapshot().game, [who for who, name in phone.host.holders.items() if name == phone.name]
    if phone.host.snapshot().seats[phone.name].question:
        return phone.send(chance.choice(("total", "face", "roll")), number=chance.choice((1, 12, 20, 25)))
    groups = HeroView(game, public_view(game), hero).forms
    if not (group := chance.choice([name for name, forms in groups.items() if forms] or [""])):
        return phone.send("end:End turn")
    form = chance.choice(list(groups[group].values()))
    fields = [field for field in form.fields if field.required or chance.random() < 0.3]
    values = {field.name: chance.choice(field.choices or ("1", "3", "15", "Rope")) for field in fields}
    return phone.send(f"{group}:{form.label}", **values)


@pytest.mark.parametrize("system", FOES)
@pytest.mark.parametrize("seed", range(2))
def test_no_secret_is_ever_sent(tmp_path, system, seed):
    chance, foe = random.Random(seed), FOES[system]
    setting = [f"add Brute {foe}", f"add Zyxhid {foe} hidden=yes", f"add Zyxlate {foe} group=zyxgroup", "start"]
    with LiveGame(tmp_path / "zyxsave.json", system, seed) as save:
        for command in (*read_script(f"{system}-heroes")[1], *setting, "option players-roll=on trust-phones=on"):
            save.run(command)
        host, monkey = Host(save, lambda: None, lambda order, error: None), Monkey(save.game, chance)
        phones = {one.id: Phone(host, one.tag, one.name) for one in heroes(save.game.state)}
        sent = []

        def is_well_tried():
            from_phones = any(re.match(r"[A-Z][a-z]+: ", step.command) for step in save.game.timeline.steps)
            return from_phones and any("Send the total" in text for text in sent)

        for turn in range(300):
            if turn >= 50 and is_well_tried():
                break
            awaited = [who for order in save.pending for who in order.awaited]
            state = save.game.state
            offered = [offer.who for offer in save.game.system.offers(state) if offer.who in phones]
            called_on = next((who for who in (*awaited, *offered, state.active) if who in phones), None)
            phone = phones[called_on or 1]
            if chance.random() < (0.9 if awaited else 0.5 if called_on else 0.05):
                sent.append(tap(phone, chance))
                for proposal in host.proposals[:1]:
                    host.take(proposal, lambda order: give(save, order))
            else:
                command = chance.choice([monkey.command(), monkey.offered(), *chance.sample(POINTED, 4)])
                command = "next" if not called_on and chance.random() < 0.4 else command
                for order in list(save.pending):
                    save.withdraw(order)
                if not TELLING.search(command):
                    give(save, Order(command))
            sent += [each.html for each in {phone, phones[1]}]
            assert [text[found.start() - 80 :][:160] for text in sent[-3:] if (found := SECRET.search(text))] == []
        assert is_well_tried()


def give(save, order):
    try:
        save.give(order)
    except Refusal:
        save.withdraw(order)


@pytest.mark.parametrize(
    "does", ["ac -2; speed -10", "turn end: save con 12 or take 1d4", "when hit: save con 12 or take 1"]
)
def test_a_secret_condition_changes_nothing_on_its_bearers_phone(tmp_path, does):
    with LiveGame(tmp_path / "fight.json", "londolon", 1) as save:
        for command in ("option players-roll=on", "pc Aria hp=30 ac=12 init=20", "add ogre init=1", "start"):
            save.run(command)
        phone = Phone(Host(save, lambda: None, print), "phone", "Aria")
        before = phone.html
        save.run(f'condition Aria zyxhex secret does="{does}"')
        save.run("condition Aria exhaustion secret")
        assert phone.html == before
        for command in ("next", "next", "force Ogre: attack Aria 19 1"):
            save.give(order := Order(command))
            while order in save.pending:
                assert not SECRET.search(phone.html)
                save.answer(order, "")
            assert not SECRET.search(phone.html)


def test_every_system_is_covered():
    assert set(FOES) == set(SYSTEMS)


@pytest.mark.parametrize(
    ("system", "script"),
    [
        ("londolon", "add Foe hp={}0 ac={} init=-5\nstart\ncondition A held save=wis:{}\nattack Foe 19 1"),
        ("orlandia", "add Foe hp={}0 ac={} bth={} init=-5\nstart\nattack Foe 19 1"),
        ("hippogryph", "add Foe physical={} dex={}\nstart A\nattack Foe 15 against=1{}"),
    ],
)
def test_two_fights_that_differ_only_in_secrets_send_the_same_bytes(tmp_path, system, script):
    hero, pages = "pc Aria" if system == "hippogryph" else "pc Aria hp=30 ac=12 init=20", set()
    for secrets, lurker in (((3, 4, 3), []), ((6, 7, 4), ["add Lurker hidden=yes side=foes init=-9"])):
        with LiveGame(tmp_path / f"{secrets}.json", system, 1) as save:
            for command in (hero, *lurker, *script.format(*secrets).splitlines()):
                save.run(command.replace(" init=-9", "") if system == "hippogryph" else command)
            pages.add(Phone(Host(save, lambda: None, print), "phone", "Aria").html)
    assert len(pages) == 1

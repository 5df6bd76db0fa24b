import re

from rules.core.log import narrate
from rules.core.text import quote
from rules.londolon.library.bestiary import Bestiary
from tests.support import Table


def test_every_monster_loads_and_every_ability_can_be_used_and_shown():
    table = Table("londolon", "pc Target hp=9000 ac=1")
    game, names = table.game, list(Bestiary().names())
    assert len(names) == 334
    for name in names:
        table.run(f"add {quote(name)}")
        state = game.state
        one = state.present()[-1]
        assert game.system.sheet_lines(state, one)
        commands = [f"{one.tag}: use {quote(each.name)} Target" for each in one.sheet.block.abilities]
        commands += [each.command + " Target" * (not each.ready) for each in game.system.shortcuts(state, one)]
        for command in commands:
            events = game.decide(f"force {command}").record.events
            assert narrate(state, events), (name, command)
            narrate(state, events, for_players=True)
        table.run("undo")


def test_attacks_recharges_and_multiattacks_are_automated():
    bestiary = Bestiary()
    listed = [(name, each) for name in bestiary.names() for each in bestiary.creature(name).sheet.block.abilities]
    attacks = [each for _, each in listed if re.match(r"(Melee|Ranged).{0,30}Attack:", each.text)]
    assert len(attacks) == 533
    assert all(each.attack and (each.attack.damage or each.attack.inflicts or each.save) for each in attacks)
    assert sum(bool(each.limit and each.limit.recharge) for _, each in listed) == 65
    multiattacks = [(name, each) for name, each in listed if each.name.startswith("Multiattack")]
    assert len(multiattacks) == 148
    assert [name for name, each in multiattacks if not each.routines] == ["Violet Fungus"]

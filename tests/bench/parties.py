"""The parties that solo play is measured with: the ready-made heroes, alone, in pairs and all together."""

from rules.core.game import Game
from rules.registry import load_system
from tracker.solo.heroes import ready_made


def party_game(system, number):
    heroes = [each.commands for each in ready_made(system)]
    size, first = (1, 2, 4)[number % 3], number // 12
    game = Game(load_system(system), number)
    for place in range(first, first + size):
        for command in heroes[place % len(heroes)]:
            game.run(command)
    return game

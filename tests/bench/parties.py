"""The parties that solo play is measured with: the ready-made heroes, alone, in pairs and all together."""

from rules.core.game import Game
from rules.registry import load_system
from tracker.solo.setup import _ready_made


def party_game(system, number):
    heroes = list(_ready_made(system).values())
    size, first = (1, 2, 4)[number % 3], number // 12
    game = Game(load_system(system), number)
    for place in range(first, first + size):
        for command in heroes[place % len(heroes)]:
            game.run(command)
    return game

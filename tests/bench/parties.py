"""The parties that solo play is measured with: lone heroes, pairs and fours, of several levels."""

from rules.core.game import Game
from rules.registry import load_system
from tracker.solo.heroes import ready_made, recruits

SIZES, LEVELS = (1, 2, 4), (1, 3, 5, 9)


def party_of(number):
    """The size and level of the party with this number."""
    return SIZES[number % 3], LEVELS[number // 3 % 4]


def party_game(name, number):
    system, (size, level) = load_system(name), party_of(number)
    heroes, game = recruits(system, level) or ready_made(name), Game(system, number)
    for place in range(size):
        for command in heroes[(number // 12 + place) % len(heroes)].commands:
            game.run(command)
    return game

"""The one stat-block reader. It works from prose, never guesses a number, and leaves the rest as text.

Start at `draft.read_creature`, which takes a stat block's printed lines from any format. Each ability goes:

    abilities    "Bite (1/Day). Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) fire damage, and it is prone."
    headings     the name Bite, and a limit of once a day
    prose        the rest as regular prose: lower case, with plain punctuation, which is what most patterns expect
    attacks      +4 in melee, with the hit read by `damage` and `conditions`
    saving       any saving throw that `calls` finds, with the failure read by the same two
    multiattack  last, as it needs the other abilities: `references` finds their names and `routines` counts them

The tests try each example that a comment says its pattern "Matches".
"""

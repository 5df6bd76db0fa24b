"""Actors exported from Foundry VTT's dnd5e system, in the shapes of its versions 3 to 5.

An export holds only what was typed in. `actor` works out the totals with `formulas`, `activities` what an item rolls,
`items` puts those numbers into an item's prose, and `reading` makes the stat block.
"""

"""A D&D Beyond character, as JSON that the user has saved.

It stores choices and modifiers, and no totals. `character` works those out, `weapons` words its attacks, and `reading`
makes the hero.
"""

"""Heroes with classes. What each class and race gives is data: see `data/classes.toml` and `data/races.toml`.

book      the classes, subclasses, races and features that are known: the SRD's, and the GM's own
homebrew  checking the GM's own tables
features  one feature's table, made into an `Ability` with its numbers filled in
career    what a hero's levels come to: features, slots, saves and hit points
keys      `class=`, `race=` and the like, and keeping a sheet in step with them
"""

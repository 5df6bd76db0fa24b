"""Basic: initiative, hit points, conditions and an attack against a number, for any game."""

"""Hippogryph: a d20 story game of four actions, four outcomes, elements and stress."""

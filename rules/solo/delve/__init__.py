"""The delve: a run of linked scenes with a theme, a goal and a last foe."""

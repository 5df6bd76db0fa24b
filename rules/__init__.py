"""The rules of play. Pure: no files, clock, global random or terminal."""

"""Capitals that can be read across a room, drawn in block characters."""

import unicodedata

# Five rows of dots to a letter.
_GLYPHS = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "...# ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "#### ...# .##. #... ####",
    "0": ".##. #.## ##.# #..# .##.",
    "1": ".#. ##. .#. .#. ###",
    "2": "###. ...# .##. #... ####",
    "3": "###. ...# .##. ...# ###.",
    "4": "#..# #..# #### ...# ...#",
    "5": "#### #... ###. ...# ###.",
    "6": ".##. #... ###. #..# .##.",
    "7": "#### ...# ..#. .#.. .#..",
    "8": ".##. #..# .##. #..# .##.",
    "9": ".##. #..# .### ...# .##.",
    " ": ".. .. .. .. ..",
    "-": "... ... ### ... ...",
    "'": "# # . . .",
    ".": ". . . . #",
}
TALL, SHORT = 5, 3


def large(text: str, width: int, height: int) -> list[str]:
    """The text as large as fits, or nothing if it is too long or has a letter that is not here."""
    bare = unicodedata.normalize("NFD", text.upper().replace("’", "'"))
    letters = [letter for letter in bare if not unicodedata.combining(letter)]
    if not letters or not _GLYPHS.keys() >= set(letters):
        return []
    dots = [".".join(row) for row in zip(*(_GLYPHS[letter].split() for letter in letters), strict=True)]
    if height >= TALL and 2 * len(dots[0]) <= width:
        return [row.replace("#", "██").replace(".", "  ") for row in dots]
    if height < SHORT or len(dots[0]) > width:
        return []
    dots.append("." * len(dots[0]))
    halves = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}
    return ["".join(halves[a + b] for a, b in zip(*dots[top : top + 2], strict=True)) for top in range(0, TALL, 2)]

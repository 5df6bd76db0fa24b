import pytest

from rules.londolon.reader.abilities import read_limit
from tests.support import Table


@pytest.mark.parametrize(("face", "left"), [(3, 0), (4, 1), (5, 1), (6, 0)])
def test_a_recharge_needs_one_of_its_own_faces(face, left):
    table = Table("londolon", 'add Newt hp=9\nability Newt "Spit (Recharge 4–5). It spits."\nstart\nuse spit')
    table.run(f"next @ {face}")
    assert table["Newt"]["uses"]["Spit"] == left


@pytest.mark.parametrize(
    ("words", "faces"),
    [("recharge 5", "5–6"), ("recharge 6", "6"), ("recharge 4, 5 or 6", "4–6"), ("recharge 1 or 2", "1–2")],
)
def test_the_faces_are_read_as_printed(words, faces):
    assert read_limit(words).faces == faces

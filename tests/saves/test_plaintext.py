import pytest

from saves.errors import SaveError
from saves.plaintext import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["½", "Aria×2", "pc ñ Ægir−1 Aria×2 hp=3\n", "中文字符测试，这是 (1d6 − 1)"])
def test_short_and_odd_text_is_read_as_it_was_written(text, encoding):
    data = text.encode(encoding, "ignore")
    assert decode(data, "it") == data.decode(encoding)


def test_what_is_no_text_is_named():
    with pytest.raises(SaveError, match=r"a\.png: it is not text"):
        decode(b"\x89PNG\x81\x8d", "a.png")

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from web.api.keystrokes import typed

REPORTS = [
    b"\x1b[24;80R",
    b"\x1b[?1;2c",
    b"\x1b[>0;276;0c",
    b"\x1b[0n",
    b"\x1b[?2004;1$y",
    b"\x1b[8;24;80t",
    b"\x1b[I",
    b"\x1b[O",
    b"\x1b]11;rgb:0000/0000/0000\x1b\\",
    b"\x1b]10;rgb:ffff/ffff/ffff\x07",
    b"\x1bP1$r0m\x1b\\",
]
KEYS = [b"a", b"\r", b"\x03", b"\x1b", b"\x1b[A", b"\x1bOP", b"\x1b[3~", b"\x1b[1;5C", "я".encode()]


@settings(derandomize=True)
@given(st.lists(st.sampled_from(REPORTS)))
def test_a_terminals_own_reports_are_not_typing(reports):
    assert not typed(b"".join(reports))


@pytest.mark.parametrize("key", KEYS)
def test_a_key_is_typing_even_among_reports(key):
    assert typed(key)
    assert typed(REPORTS[0] + key + REPORTS[1])

"""The reader of protobuf messages, against an encoder written from the format's description."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from sandbox.guest.broker.protobuf import field, fields

values = st.integers(0, 2**64 - 1) | st.binary() | st.integers(120, 20_000).map(bytes)
messages = st.lists(st.tuples(st.integers(1, 20) | st.integers(1, 2**29 - 1), values))


def varint(number):
    rest, low = divmod(number, 128)
    return bytes([low | 128]) + varint(rest) if rest else bytes([low])


def encode(number, value):
    if isinstance(value, int):
        return varint(number * 8) + varint(value)
    return varint(number * 8 + 2) + varint(len(value)) + value


@given(messages)
@example([(1, 150), (2, b"")])
def test_each_field_comes_back_with_its_own_bytes(message):
    read = list(fields(b"".join(encode(*item) for item in message)))
    assert read == [
        (number, varint(value) if isinstance(value, int) else value, encode(number, value))
        for number, value in message
    ]


@given(st.dictionaries(st.integers(1, 9), st.binary()), st.integers(1, 9))
def test_a_field_is_found_by_its_number_and_is_empty_if_absent(message, number):
    encoded = b"".join(encode(*item) for item in message.items())
    assert field(encoded, number) == message.get(number, b"")


@given(st.integers(1, 20), values, st.data())
def test_a_message_that_is_cut_short_is_refused(number, value, data):
    encoded = encode(number, value)
    with pytest.raises(ValueError, match="ends"):
        list(fields(encoded[: data.draw(st.integers(1, len(encoded) - 1))]))


@pytest.mark.parametrize("message", [b"\x09" + bytes(8), b"\x0d" + bytes(4)])
def test_a_field_of_fixed_width_is_refused_and_not_misread(message):
    with pytest.raises(ValueError, match="fixed"):
        list(fields(message))

"""The top level of a protobuf message, read with no definition of it."""

from collections.abc import Iterator


def fields(message: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each protobuf field's number, value and whole encoding. None may be of fixed width."""
    at = 0
    while at < len(message):
        tag, start = _varint(message, at)
        size, end = _varint(message, start)
        if tag & 7 == 2:
            start, end = end, end + size
        yield tag >> 3, message[start:end], message[at:end]
        at = end


def field(message: bytes, number: int) -> bytes:
    return next((value for found, value, _ in fields(message) if found == number), b"")


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while True:
        value |= (data[at] & 0x7F) << shift
        shift, at = shift + 7, at + 1
        if data[at - 1] < 0x80:
            return value, at

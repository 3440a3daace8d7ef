"""The top level of a protobuf message, read with no definition of it."""

from collections.abc import Iterator


def fields(message: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each protobuf field's number, value and whole encoding. Raises ValueError."""
    at = 0
    while at < len(message):
        tag, start = _varint(message, at)
        if tag & 7 not in (0, 2):
            raise ValueError("A field of fixed width, which no message read here has.")
        size, end = _varint(message, start)
        if tag & 7 == 2:
            start, end = end, end + size
        if end > len(message):
            raise ValueError("The message ends inside a field.")
        yield tag >> 3, message[start:end], message[at:end]
        at = end


def field(message: bytes, number: int) -> bytes:
    return next((value for found, value, _ in fields(message) if found == number), b"")


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while at < len(data):
        value |= (data[at] & 0x7F) << shift
        shift, at = shift + 7, at + 1
        if data[at - 1] < 0x80:
            return value, at
    raise ValueError("The message ends inside a number.")

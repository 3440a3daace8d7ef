"""The messages of version 5 of the engine's plugin protocol that the provider writes."""

import json
from collections.abc import Mapping
from typing import Any

import msgpack

from sandbox.guest.broker.protobuf import field
from sandbox.guest.yandex.planning import UNKNOWN, Path
from sandbox.guest.yandex.shapes import Attribute, Block

_ABOUT = "Part of planlab's Yandex Cloud simulator."
_ERROR, _LIST = 1, 2
_TYPES: dict[str, object] = {
    "int": "number",
    "float": "number",
    **{kind: [kind, "string"] for kind in ("map", "list", "set")},
}


def message(*fields: tuple[int, bytes | str | int]) -> bytes:
    encoded = bytearray()
    for number, value in fields:
        if isinstance(value, int):
            encoded += _varint(number << 3) + _varint(value)
        else:
            data = value.encode() if isinstance(value, str) else value
            encoded += _varint(number << 3 | 2) + _varint(len(data)) + data
    return bytes(encoded)


def _varint(number: int) -> bytes:
    rest, low = divmod(number, 0x80)
    return bytes([low | 0x80]) + _varint(rest) if rest else bytes([low])


def packed(value: object) -> bytes:
    return message((1, msgpack.packb(value, default=lambda _: msgpack.ExtType(0, b"\0"))))


def unpacked(request: bytes, number: int) -> Any:
    return msgpack.unpackb(field(field(request, number), 1), ext_hook=lambda *_: UNKNOWN)


def attribute_path(path: Path) -> bytes:
    return message(*((1, message((1 if isinstance(step, str) else 3, step))) for step in path))


def error(text: str, path: Path = ()) -> bytes:
    place = [(4, attribute_path(path))] if path else []
    return message((1, _ERROR), (2, "The Yandex Cloud simulator refused"), (3, text), *place)


def schemas(provider: Block, resources: Mapping[str, Block], data: Mapping[str, Block]) -> bytes:
    def named(name: str, block: Block) -> bytes:
        return message((1, name), (2, message((2, _block(block)))))

    return message(
        (1, message((2, _block(provider)))),
        *((2, named(*each)) for each in resources.items()),
        *((3, named(*each)) for each in data.items()),
        (6, message((2, True))),  # the engine need not ask each new process again
    )


def _block(block: Block) -> bytes:
    parts = (
        (3, message((1, name), (2, _block(of)), (3, _LIST), (4, of.required), (5, of.most)))
        if isinstance(of, Block)
        else (2, _attribute(name, of))
        for name, of in block.fields.items()
    )
    return message(*parts, (4, _ABOUT))


def _attribute(name: str, of: Attribute) -> bytes:
    return message(
        (1, name),
        (2, json.dumps(_TYPES.get(of.type, of.type))),
        (4, of.required),
        (5, of.optional and not of.required),
        (6, of.computed),
        (7, of.sensitive),
    )

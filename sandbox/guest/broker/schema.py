"""A provider's description of itself, stored so that any of its types can be left out.

`python -m sandbox.guest.broker.schema PROVIDER` prints the file: an index, then the answers.
"""

import asyncio
import functools
import marshal
import os
import sys
from collections.abc import Collection

from sandbox.guest.broker.protobuf import field, fields
from sandbox.guest.broker.provider import SERVICE, Provider, Setting
from sandbox.guest.layout import SCHEMAS

_MAPS_BY_TYPE = {b"GetSchema": {2, 3, 8, 9, 11}, b"GetResourceIdentitySchemas": {1}}
"""The fields of each answer that map a type's name to its schema: resources, data sources,
ephemeral resources, lists and actions; and identities."""
_CAPABILITIES, _SCHEMA_IS_OPTIONAL = 6, 2
_ALWAYS = b""

Index = dict[bytes, dict[bytes, tuple[int, int]]]
"""For each method that the provider has, where each type's part of the answer lies."""


class Schema:
    METHODS = frozenset(_MAPS_BY_TYPE)

    def __init__(self, provider: str) -> None:
        self._path = f"{SCHEMAS}/{provider}/schema"
        self._index: Index
        with open(self._path, "rb") as file:
            self._index = marshal.loads(file.read(int.from_bytes(file.read(4))))
            self._start = file.tell()

    @property
    def types(self) -> Collection[bytes]:
        return self._index[b"GetSchema"].keys()

    @functools.cached_property
    def must_be_asked(self) -> bool:
        """Whether a provider may count on being asked for its schema before anything else."""
        capabilities = field(self.answer(b"GetSchema", ()) or b"", _CAPABILITIES)
        return not field(capabilities, _SCHEMA_IS_OPTIONAL)

    def answer(self, method: bytes, types: Collection[bytes] | None) -> bytes | None:
        """With only `types`, or with all. None if the provider has no such method."""
        if (places := self._index.get(method)) is None:
            return None
        names = places if types is None else places.keys() & {_ALWAYS, *types}
        with open(self._path, "rb") as file:
            spans = (places[name] for name in names)
            return b"".join(os.pread(file.fileno(), n, self._start + at) for at, n in spans)


async def _describe(name: str) -> bytes:
    provider = await Provider.start(Setting.of(name, os.getcwd(), os.environb))
    index: Index = {}
    body = bytearray()
    for method, maps in _MAPS_BY_TYPE.items():
        if (answer := await provider.client.ask(SERVICE + method)) is None:
            continue
        parts: dict[bytes, bytearray] = {}
        for number, value, encoded in fields(answer):
            key = field(value, 1) if number in maps else _ALWAYS
            parts.setdefault(key, bytearray()).extend(encoded)
        index[method] = {}
        for key, part in sorted(parts.items()):
            index[method][key] = len(body), len(part)
            body += part
    provider.kill()
    await provider.process.wait()
    if b"GetSchema" not in index:
        sys.exit(f"The provider {name} did not give its schema.")
    head = marshal.dumps(index)
    return len(head).to_bytes(4) + head + body


if __name__ == "__main__":
    sys.stdout.buffer.write(asyncio.run(_describe(sys.argv[1])))

"""Uploads as multipart/form-data. Each part goes to disk as it comes, however many there are."""

import asyncio
import contextlib
import shutil
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from fastapi import Request
from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header

from checker.grading import members
from checker.grading.members import Member
from web.errors import Malformed, NotNow
from web.grading.graders import incoming
from web.languages import _

AT_ONCE = 3
"""Uploads of one caller."""
_FIELDS, _FIELD_BYTES = 10, 1000
_under_way = Counter[str]()

BODY = {
    "requestBody": {
        "content": {
            "multipart/form-data": {
                "schema": {
                    "type": "object",
                    "properties": {
                        "file": {"type": "array", "items": {"type": "string", "format": "binary"}}
                    },
                }
            }
        }
    }
}
"""For a route's `openapi_extra`."""


@dataclass
class Sent:
    files: list[Member] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)


@contextlib.asynccontextmanager
async def received(request: Request, caller: str, most: int) -> AsyncIterator[Sent]:
    """At least one file and at `most` so many, which can be read while the block runs."""
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind != b"multipart/form-data" or not options.get(b"boundary"):
        raise _unreadable()
    if _under_way[caller] >= AT_ONCE:
        raise NotNow(_("Your other uploads are still under way. Wait for them to end."))
    async with contextlib.AsyncExitStack() as stack:
        _under_way[caller] += 1
        stack.callback(_under_way.__isub__, Counter([caller]))
        top = incoming(request.app.state.registry.site.options)
        folder = await asyncio.to_thread(tempfile.mkdtemp, dir=top)
        stack.push_async_callback(asyncio.to_thread, shutil.rmtree, folder, ignore_errors=True)
        parts = stack.enter_context(contextlib.closing(_Parts(Path(folder), most)))
        try:
            parser = parts.parser(options[b"boundary"])
            async for piece in request.stream():
                await asyncio.to_thread(parser.write, piece)
        except FormParserError:
            raise _unreadable() from None
        if not (parts.ended and parts.sent.files):
            raise _unreadable()
        yield parts.sent


def _unreadable() -> Malformed:
    return Malformed(_("No files arrived. Send them as multipart/form-data."))


class _Parts:
    def __init__(self, folder: Path, most: int) -> None:
        self.sent, self.ended = Sent(), False
        self._folder, self._most, self._count = folder, most, 0
        self._headers = bytearray()
        self._file: IO[bytes] | None = None

    def parser(self, boundary: bytes) -> MultipartParser:
        return MultipartParser(
            boundary,
            {
                "on_part_begin": self._begin,
                "on_header_field": self._header,
                "on_header_value": self._header,
                "on_header_end": lambda: self._headers.extend(b"\n"),
                "on_part_data": self._data,
                "on_part_end": self._end,
                "on_end": lambda: setattr(self, "ended", True),
            },
        )

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _begin(self) -> None:
        self._count += 1
        if self._count > self._most + _FIELDS:
            raise self._too_many()
        self._headers.clear()
        self._file = (self._folder / str(self._count)).open("wb")

    def _header(self, data: bytes, start: int, end: int) -> None:
        self._headers += data[start:end]

    def _data(self, data: bytes, start: int, end: int) -> None:
        assert self._file, "a part has begun"
        self._file.write(data[start:end])

    def _end(self) -> None:
        self.close()
        path, lines = self._folder / str(self._count), bytes(self._headers).split(b"\n")
        told = next(
            (line for line in lines if line.lower().startswith(b"content-disposition")), b""
        )
        about = parse_options_header(told)[1]
        if name := about.get(b"filename"):
            self.sent.files.append(members.of_file(path, members.text(name)))
            if len(self.sent.files) > self._most:
                raise self._too_many()
        else:
            with path.open("rb") as file:
                value = file.read(_FIELD_BYTES).decode(errors="replace")
            self.sent.fields[members.text(about.get(b"name", b""))] = value

    def _too_many(self) -> Malformed:
        return Malformed(_("This upload has too many files. The limit is {most}.", most=self._most))

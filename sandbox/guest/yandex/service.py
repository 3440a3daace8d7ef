"""The simulated cloud, inside the cloud's agent: it answers programs, and `sandbox.cloud.Cloud`."""

import asyncio
import collections
import contextlib
import json
import secrets
import time
from typing import Any

from sandbox.guest.layout import YANDEX_DOOR
from sandbox.guest.localstack.call_log import ENGINE, Call, CallLog, Origin
from sandbox.guest.wire import Failure
from sandbox.guest.yandex.account import SERVICE, TOKEN, Refusal, invalid
from sandbox.guest.yandex.api import OPERATIONS, perform
from sandbox.guest.yandex.folder import Folder
from sandbox.guest.yandex.shapes import Object

MAX_REQUEST = 64 * 1024
_MAX_LOGGED = 512
"""Characters of JSON for one parameter."""
_MAX_REPLAYED = 300
_PATIENCE = 30


class Service:
    """A request called `name` is answered by the method `on_name`."""

    def __init__(self) -> None:
        self._folder = Folder()
        self._log = CallLog()
        self._mark = secrets.token_hex(12)
        self._authored_until = 0.0
        self._told: collections.deque[tuple[float, str, Object]] = collections.deque(
            maxlen=_MAX_REPLAYED
        )
        self._replaying: dict[str, Object] = {}

    async def listen(self) -> None:
        await asyncio.start_unix_server(self._converse, YANDEX_DOOR, limit=MAX_REQUEST)

    async def ask(self, request: str, params: dict[str, object]) -> object:
        if not (method := getattr(self, f"on_{request}", None)):
            raise Failure("refused", "The Yandex Cloud simulator has no faults to add.")
        return method(**params)

    def on_ready(self) -> None:
        pass

    on_clear_faults = on_ready

    def on_mark(self) -> str:
        self._replaying = {}
        return self._mark

    def on_replay(self, since: float) -> None:
        """An apply asks again as it writes. Its plan was made from the first answer."""
        self._replaying = {asked: told for at, asked, told in reversed(self._told) if at >= since}

    def on_authored(self, seconds: float) -> None:
        self._authored_until = time.time() + seconds

    def on_position(self) -> int:
        return self._log.position

    def on_last_write(self) -> float:
        return self._log.last_write

    def on_calls(self, after: int) -> list[dict[str, Any]]:
        return [call._asdict() for call in self._log.after(after)]

    def on_call(self, service: str, operation: str, parameters: Object, region: object) -> Object:
        if service != SERVICE or operation not in OPERATIONS or OPERATIONS[operation].writes:
            raise Failure("refused", f"{service}.{operation} is not a read of the simulator.")
        return self._answer(operation, parameters, TOKEN, may_write=False)

    def on_snapshot(self) -> bytes:
        return json.dumps([vars(self._folder), self._log.after(0)]).encode()

    def on_restore(self, snapshot: bytes) -> None:
        folder, calls = json.loads(snapshot) if snapshot else ({}, [])
        self._folder, self._log = Folder(**folder), CallLog(Call(*call) for call in calls)
        self._told.clear()
        self._replaying = {}

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError):
            async with asyncio.timeout(_PATIENCE):
                try:
                    answer = self._serve(await reader.readline())
                except (ValueError, RecursionError):
                    answer = _refused(invalid(f"a request is JSON of {MAX_REQUEST} bytes at most"))
                writer.write(json.dumps(answer).encode() + b"\n")
                await writer.drain()

    def _serve(self, line: bytes) -> Object:
        request = json.loads(line)
        json.dumps(request, ensure_ascii=False).encode()  # half a character could not be passed on
        match request:
            case [str(name), dict(parameters), str(token), str(caller), str(mark)]:
                pass
            case _:
                raise ValueError
        asked = json.dumps([name, parameters, token], sort_keys=True)
        if mark == self._mark:
            replayed = self._replaying.get(asked) if caller == ENGINE else None
            return replayed or self._answer(name, parameters, token, may_write=False)
        now = time.time()
        answer = self._answer(name, parameters, token, may_write=True)
        if operation := OPERATIONS.get(name):
            logged = {
                key: value if len(json.dumps(value)) <= _MAX_LOGGED and _is_plain(value) else "…"
                for key, value in parameters.items()
                if key in operation.takes.fields and value not in (None, [])
            }
            origin = Origin(now, caller[:100], now < self._authored_until)
            self._log.add(SERVICE, name, logged, answer.get("error"), origin)
            if caller == ENGINE and not operation.writes:
                self._told.append((now, asked, answer))
        return answer

    def _answer(self, name: str, parameters: Object, token: str, may_write: bool) -> Object:
        try:
            if token != TOKEN:
                raise Refusal("Unauthenticated", "The token is invalid or has expired")
            if not may_write and name in OPERATIONS and OPERATIONS[name].writes:
                raise Refusal("PermissionDenied", f"A check may only read, and {name} writes")
            if not self._log.has_room_for(name):
                raise Refusal("PermissionDenied", "Too many deletions. Restart the lesson")
            self._folder, result = perform(self._folder, name, parameters)
        except Refusal as refusal:
            return _refused(refusal)
        return {"result": result}


def _refused(refusal: Refusal) -> Object:
    return {"error": refusal.code, "message": refusal.message}


def _is_plain(value: object, depth: int = 6) -> bool:
    """Whether the agent's own protocol can carry it."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return depth > 0 and all(_is_plain(item, depth - 1) for item in items)
    return not isinstance(value, int | float) or abs(value) < 2**63

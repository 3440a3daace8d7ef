"""The container that holds LocalStack, the call log and the faults."""

import contextlib
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, Literal, TypeVar

from sandbox.connection import Connection
from sandbox.container import Container
from sandbox.records import Record

T = TypeVar("T")

UNTOUCHED = b""
"""The snapshot of a cloud that has had no call, which needs no LocalStack to take."""


class Call(Record):
    """One AWS call of the student's. Marked calls are not logged."""

    number: int
    service: str
    """botocore's name, such as `s3` or `elbv2`."""
    operation: str
    """Such as `PutBucketTagging`."""
    writes: bool
    parameters: dict[str, Any]
    """As JSON values, with bodies left out and long values cut."""
    error: str | None
    """The AWS error code, if the call failed."""
    at: float
    """When it arrived, in seconds since 1970."""
    caller: str
    """`engine`, an AWS CLI command such as `aws s3 mb`, or the empty string."""
    by_author: bool
    """Made while a script of the lesson ran."""
    faults: tuple[str, ...]
    """The kinds of the lesson's faults that struck it."""


class Answer(Record):
    """What AWS said to a read-only call: a result as JSON values, or an error."""

    result: dict[str, Any] = {}
    error: str | None = None
    message: str = ""


class Fault(Record):
    kind: Literal["quota", "throttling", "expired_credentials", "conflict", "delay"]
    call: str = "*"
    """`service.Operation`, in which `*` matches anything."""
    limit: int | None = None
    """For a quota: how many live objects are allowed."""
    after: int = 0
    """How many matching calls succeed before the fault begins."""
    times: int | None = None
    """How many calls it strikes. None is until cleared."""
    seconds: float | None = None
    """For a delay."""


class Cloud:
    """Each method waits for LocalStack to start, and raises CloudDown if it has stopped."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.container = Container(connection)

    async def ready(self) -> None:
        """Wait until LocalStack answers and the lesson's services are warm."""
        await self._ask(type(None), "ready")

    async def mark(self) -> str:
        """The secret that, in a user agent, makes a call read-only, unlogged and free of faults."""
        return await self._ask(str, "mark")

    async def call(
        self, service: str, operation: str, parameters: Mapping[str, Any], region: str | None = None
    ) -> Answer:
        """Make a marked call. Raises Refused if it would write, or its parameters are wrong."""
        return await self._ask(
            Answer,
            "call",
            service=service,
            operation=operation,
            parameters=parameters,
            region=region,
        )

    async def position(self) -> int:
        """The number of the latest call, or 0."""
        return await self._ask(int, "position")

    async def calls(self, after: int = 0) -> list[Call]:
        return await self._ask(list[Call], "calls", after=after)

    async def last_write(self) -> float:
        """When the latest call that changed something arrived, or 0."""
        return await self._ask(float, "last_write")

    async def replay(self, since: float) -> None:
        """Give the probe's engine the answers that the student's got from that time on.

        For one who holds the probe. It lasts until `mark` is asked, as it is for the next holder.
        """
        await self._ask(type(None), "replay", since=since)

    @contextlib.asynccontextmanager
    async def authored(self, seconds: float) -> AsyncIterator[None]:
        """Log the calls during the block, which lasts `seconds` at most, as `by_author`."""
        await self._ask(type(None), "authored", seconds=seconds)
        try:
            yield
        finally:
            await self._ask(type(None), "authored", seconds=0)

    async def add_faults(self, faults: Sequence[Fault]) -> None:
        await self._ask(type(None), "add_faults", faults=[fault.model_dump() for fault in faults])

    async def clear_faults(self) -> None:
        await self._ask(type(None), "clear_faults")

    async def snapshot(self) -> bytes:
        """Every resource, the call log and the faults. The server never looks inside."""
        return await self._ask(bytes, "snapshot")

    async def restore(self, snapshot: bytes) -> None:
        """Replace everything in this cloud with a snapshot from the same LocalStack release."""
        await self._ask(type(None), "restore", snapshot=snapshot)

    def lasting(self, snapshot: bytes) -> bytes:
        """The part of `snapshot` that a resume brings back."""
        return snapshot

    async def _ask(self, answer: type[T], request: str, **params: object) -> T:
        return await self._connection.ask(answer, "localstack", 180, request=request, params=params)

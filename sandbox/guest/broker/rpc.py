"""Enough gRPC to pass calls on without reading them: HTTP/2 streams of bytes, both ways."""

import asyncio
import collections
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from typing import Any, cast

from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.exceptions import ProtocolError
from h2.settings import SettingCodes

Headers = Sequence[tuple[bytes, bytes]]
Part = tuple[bytes | Headers, bool]
"""A piece of an answer, and whether it is the last."""

RESPONSE: Headers = [(b":status", b"200"), (b"content-type", b"application/grpc")]
_WINDOW = 1 << 30


class Hangup(Exception):
    """The other side went away in the middle of a call."""


def framed(message: bytes) -> bytes:
    return b"\0" + len(message).to_bytes(4) + message


class _Endpoint(asyncio.Protocol):
    def __init__(self, client: bool) -> None:
        self._h2 = H2Connection(
            H2Configuration(
                client_side=client,
                validate_inbound_headers=False,
                validate_outbound_headers=False,
                normalize_inbound_headers=False,
                normalize_outbound_headers=False,
            )
        )
        self._unsent: dict[int, collections.deque[tuple[memoryview | Headers, bool]]] = {}
        self._flushing = False
        self.gone = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._h2.initiate_connection()
        self._h2.update_settings(
            {
                SettingCodes.INITIAL_WINDOW_SIZE: _WINDOW,
                SettingCodes.MAX_CONCURRENT_STREAMS: 1 << 20,
            }
        )
        self._h2.increment_flow_control_window(_WINDOW)
        self._flush()

    def data_received(self, data: bytes) -> None:
        try:
            for event in self._h2.receive_data(data):
                if isinstance(event, events.DataReceived):
                    self._h2.acknowledge_received_data(
                        event.flow_controlled_length, event.stream_id
                    )
                self._handle(event)
        except ProtocolError:
            self._transport.abort()
        else:
            self._flush_soon()

    def connection_lost(self, exc: Exception | None) -> None:
        self.gone.set()

    def close(self) -> None:
        self._flush()
        self._transport.close()
        self.gone.set()

    def send(self, stream: int, item: bytes | Headers, last: bool = False) -> None:
        part = memoryview(item) if isinstance(item, bytes) else item
        self._unsent.setdefault(stream, collections.deque()).append((part, last))
        self._flush_soon()

    def _handle(self, event: events.Event) -> None:
        raise NotImplementedError

    def _flush_soon(self) -> None:
        if not self._flushing:
            self._flushing = True
            asyncio.get_running_loop().call_soon(self._flush)

    def _flush(self) -> None:
        self._flushing = False
        for stream, queue in list(self._unsent.items()):
            try:
                while queue and self._send_next(stream, queue):
                    pass
            except ProtocolError:  # the stream was reset
                queue.clear()
            if not queue:
                del self._unsent[stream]
        if (data := self._h2.data_to_send()) and not self._transport.is_closing():
            self._transport.write(data)

    def _send_next(
        self, stream: int, queue: collections.deque[tuple[memoryview | Headers, bool]]
    ) -> bool:
        part, last = queue.popleft()
        if not isinstance(part, memoryview):
            self._h2.send_headers(stream, part, end_stream=last)
            return True
        room = min(self._h2.local_flow_control_window(stream), self._h2.max_outbound_frame_size)
        if room > 0:
            self._h2.send_data(stream, bytes(part[:room]), end_stream=last and len(part) <= room)
        if room <= 0 or len(part) > room:
            queue.appendleft((part[max(room, 0) :], last))
        return room > 0


class Call:
    """A whole request from the engine, to be answered through `send`."""

    def __init__(self, server: "Server", stream: int, path: bytes) -> None:
        self._server, self._stream = server, stream
        self.path = path
        self.body = bytearray()

    def send(self, item: bytes | Headers, last: bool = False) -> None:
        self._server.send(self._stream, item, last)

    def answer(self, message: bytes | None) -> None:
        """None says that there is no such method."""
        if message is None:
            self.send([*RESPONSE, (b"grpc-status", b"12")], last=True)
        else:
            self.send(RESPONSE)
            self.send(framed(message))
            self.send([(b"grpc-status", b"0")], last=True)


class Server(_Endpoint):
    def __init__(self, serve: Callable[[Call], Coroutine[Any, Any, None]]) -> None:
        super().__init__(client=False)
        self._serve = serve
        self._arriving: dict[int, Call] = {}
        self._serving: dict[int, asyncio.Task[None]] = {}

    def _handle(self, event: events.Event) -> None:
        match event:
            case events.RequestReceived(stream_id=stream):
                self._arriving[stream] = Call(self, stream, dict(event.headers)[b":path"])
            case events.DataReceived(stream_id=stream) if stream in self._arriving:
                self._arriving[stream].body += event.data
            case events.StreamEnded(stream_id=stream) if stream in self._arriving:
                task = asyncio.create_task(self._serve(self._arriving.pop(stream)))
                task.add_done_callback(lambda _: self._served(stream))
                self._serving[stream] = task
            case events.StreamReset(stream_id=stream) if stream in self._serving:
                self._serving[stream].cancel()

    def _served(self, stream: int) -> None:
        task = self._serving.pop(stream)
        if not task.cancelled() and task.exception():  # or the engine would wait for ever
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        for task in self._serving.values():
            task.cancel()


class Client(_Endpoint):
    def __init__(self) -> None:
        super().__init__(client=True)
        self._replies: dict[int, asyncio.Queue[Part | None]] = {}

    def begin(self, path: bytes, body: bytes) -> int:
        """Start a call. Unless `call` is waiting for it, its answer is thrown away."""
        if self.gone.is_set():
            raise Hangup
        stream = self._h2.get_next_available_stream_id()
        request = [(b":method", b"POST"), (b":scheme", b"http"), (b":path", path)]
        request += [(b":authority", b"localhost"), RESPONSE[1], (b"te", b"trailers")]
        self._h2.send_headers(stream, request)
        self.send(stream, body, last=True)
        return stream

    async def call(self, path: bytes, body: bytes) -> AsyncIterator[Part]:
        """Raises Hangup."""
        stream = self.begin(path, body)
        replies = self._replies[stream] = asyncio.Queue()
        try:
            while reply := await replies.get():
                yield reply
                if reply[1]:
                    return
            raise Hangup
        finally:
            del self._replies[stream]

    async def ask(self, path: bytes) -> bytes | None:
        """The answer to an empty request, or None if there is none."""
        parts = [part async for part, _ in self.call(path, framed(b"")) if isinstance(part, bytes)]
        return b"".join(parts)[5:] if parts else None

    def _handle(self, event: events.Event) -> None:
        if replies := self._replies.get(getattr(event, "stream_id", 0)):
            match event:
                case events.ResponseReceived() | events.TrailersReceived():
                    replies.put_nowait((event.headers, bool(event.stream_ended)))
                case events.DataReceived():
                    replies.put_nowait((event.data, bool(event.stream_ended)))
                case events.StreamReset():
                    replies.put_nowait(None)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        for replies in self._replies.values():
            replies.put_nowait(None)

"""What one launch of a provider looks like to the engine."""

import asyncio
import functools
import os
from collections.abc import AsyncIterator

from sandbox.guest.broker import rpc
from sandbox.guest.broker.journal import note
from sandbox.guest.broker.knocks import birth
from sandbox.guest.broker.protobuf import field
from sandbox.guest.broker.provider import SERVICE, Provider, Setting
from sandbox.guest.broker.stable import Stable, schema_of
from sandbox.guest.broker.usage import types_in_use

_SHUTDOWN = b"/plugin.GRPCController/Shutdown"
_CONFIG = 2
"""The field of a Configure request that holds the provider block."""
_ONLY_ONCE = b"unable to add custom RootCAs"
"""How a provider with a CA bundle of its own refuses to be configured again."""
_EXPRESS = (b"aws_s3_directory_bucket", b"--x-s3")
"""Signs of S3 Express, whose client the AWS provider keeps, credentials and all, for good."""
_OK = (b"grpc-status", b"0")


class Session:
    """Answers questions about the schema itself, and borrows a real provider for all others."""

    def __init__(self, stable: Stable, setting: Setting, engine: int) -> None:
        self._stable, self._setting, self._engine = stable, setting, engine
        self._schema = schema_of(setting.provider)
        self._provider: Provider | None = None
        self._set_aside: list[Provider] = []
        self._borrowing = asyncio.Lock()
        self._unanswered = 0
        self._spoilt = False
        self.over = asyncio.Event()

    async def serve(self, call: rpc.Call) -> None:
        method = call.path.removeprefix(SERVICE)
        if call.path == _SHUTDOWN:
            self._give_back()
            call.answer(b"")
            self.over.set()
        elif call.path.startswith(b"/plugin."):
            pass  # streams on which a quiet provider says nothing
        elif method in self._schema.METHODS:
            types = self._types()
            note(self._setting.provider, "whole-schema" if types is None else "cut-schema")
            call.answer(self._schema.answer(method, types))
        else:
            self._spoilt |= method == b"Stop" or any(sign in call.body for sign in _EXPRESS)
            special = {b"Configure": self._configure, b"PrepareProviderConfig": self._validate}
            try:
                async for part in special.get(method, self._forward)(call):
                    call.send(*part)
            except rpc.Hangup:
                self.over.set()

    async def close(self) -> bytes:
        """Ends a provider that was not handed back in good order, and gives its crash report."""
        for other in self._set_aside:
            other.kill()
        if not (provider := self._provider):
            return b""
        provider.kill()
        await asyncio.wait([provider.last_words], timeout=1)
        return provider.last_words.result() if provider.last_words.done() else b""

    def _types(self) -> set[bytes] | None:
        if not self._setting.provider.startswith("aws-"):  # the others are small as they are
            return None
        try:
            return _surveyed(self._setting, self._engine, birth(self._engine))
        except OSError:
            return None

    async def _forward(self, call: rpc.Call) -> AsyncIterator[rpc.Part]:
        provider = await self._borrow()
        self._unanswered += 1
        async for part in provider.client.call(call.path, bytes(call.body)):
            yield part
        self._unanswered -= 1

    async def _validate(self, call: rpc.Call) -> AsyncIterator[rpc.Part]:
        block = bytes(call.body)
        if not (answer := self._stable.validated(self._setting, block)):
            provider = await self._borrow()
            answer = [part async for part in self._forward(call)]
            trailers, _ = answer[-1]
            if not isinstance(trailers, bytes) and _OK in trailers:
                provider.validated[block] = answer
        for part in answer:
            yield part

    async def _configure(self, call: rpc.Call) -> AsyncIterator[rpc.Part]:
        """Always passed on, because it reads the credentials and tries them on the cloud."""
        block = field(bytes(call.body[5:]), _CONFIG)
        judged = self._provider.validated if self._provider else {}
        self._give_back()
        if self._provider:  # still in use, and it may have had another block
            self._set_aside.append(self._provider)
            self._provider = None
        while True:
            provider = await self._borrow(block)
            repeated = provider.configuration is not None
            provider.configuration, provider.engine = block, self._engine
            provider.validated |= judged
            answer = [part async for part in self._forward(call)]
            text = b"".join(part for part, _ in answer if isinstance(part, bytes))
            if not (repeated and _ONLY_ONCE in text):
                break
            provider.kill()
            self._provider = None
        note(self._setting.provider, "reconfigured" if repeated else "configured")
        for part in answer:
            yield part

    async def _borrow(self, block: bytes | None = None) -> Provider:
        async with self._borrowing:
            if not self._provider:
                self._provider = await self._stable.take(self._setting, block)
            return self._provider

    def _give_back(self) -> None:
        provider = self._provider
        if provider and provider.alive and not self._spoilt and not self._unanswered:
            self._stable.give_back(provider)
            self._provider = None


@functools.lru_cache(32)
def _surveyed(setting: Setting, engine: int, born: int) -> set[bytes] | None:
    """Once a command. An engine may ask again later, when the files that it read have changed."""
    env = {os.fsdecode(name): os.fsdecode(value) for name, value in setting.env}
    return types_in_use(engine, born, setting.directory, env, schema_of(setting.provider).types)

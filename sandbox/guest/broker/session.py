"""What one launch of a provider looks like to the engine."""

import asyncio
import functools
import os
from collections.abc import AsyncIterator

from sandbox.guest.broker import rpc
from sandbox.guest.broker.protobuf import field
from sandbox.guest.broker.provider import SERVICE, Provider, Setting
from sandbox.guest.broker.stable import Stable, schema_of
from sandbox.guest.broker.usage import types_in_use

_SHUTDOWN = b"/plugin.GRPCController/Shutdown"
_CONFIG = 2
"""The field of a Configure request that holds the provider block."""
_ONLY_ONCE = b"unable to add custom RootCAs"
"""How a provider with a CA bundle of its own refuses to be configured again."""


class Session:
    """Answers questions about the schema itself, and borrows a real provider for all others."""

    def __init__(self, stable: Stable, setting: Setting, engine: int) -> None:
        self._stable, self._setting, self._engine = stable, setting, engine
        self._schema = schema_of(setting.provider)
        self._provider: Provider | None = None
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
            call.answer(self._schema.answer(method, self._types))
        else:
            self._spoilt |= method == b"Stop"
            special = {b"Configure": self._configure, b"PrepareProviderConfig": self._validate}
            try:
                async for part in special.get(method, self._forward)(call):
                    call.send(*part)
            except rpc.Hangup:
                self.over.set()

    async def close(self) -> bytes:
        """Ends a provider that was not handed back in good order, and gives its crash report."""
        if not (provider := self._provider):
            return b""
        provider.kill()
        await asyncio.wait([provider.last_words], timeout=1)
        return provider.last_words.result() if provider.last_words.done() else b""

    @functools.cached_property
    def _types(self) -> set[bytes] | None:
        if not self._setting.provider.startswith("aws-"):  # the others are small as they are
            return None
        env = {os.fsdecode(name): os.fsdecode(value) for name, value in self._setting.env}
        return types_in_use(self._engine, self._setting.directory, env, self._schema.types)

    async def _forward(self, call: rpc.Call) -> AsyncIterator[rpc.Part]:
        provider = await self._borrow()
        self._unanswered += 1
        async for part in provider.client.call(call.path, bytes(call.body)):
            yield part
        self._unanswered -= 1

    async def _validate(self, call: rpc.Call) -> AsyncIterator[rpc.Part]:
        known, block = (await self._borrow()).validated, bytes(call.body)
        if block not in known:
            known[block] = [part async for part in self._forward(call)]
        for part in known[block]:
            yield part

    async def _configure(self, call: rpc.Call) -> AsyncIterator[rpc.Part]:
        """Always passed on, because it reads the credentials and tries them on the cloud."""
        block = field(bytes(call.body[5:]), _CONFIG)
        judged = self._provider.validated if self._provider else {}
        self._give_back()
        self._spoilt |= self._provider is not None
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
        for part in answer:
            yield part

    async def _borrow(self, block: bytes | None = None) -> Provider:
        async with self._borrowing:
            if not self._provider:
                self._provider = await self._stable.take(self._setting, self._engine, block)
            return self._provider

    def _give_back(self) -> None:
        provider = self._provider
        if provider and provider.alive and not self._spoilt and not self._unanswered:
            self._stable.give_back(provider)
            self._provider = None

"""The providers that are running and not in use."""

import asyncio
import contextlib
import functools
import os

from sandbox.guest.broker.journal import note
from sandbox.guest.broker.provider import SERVICE, Provider, Setting
from sandbox.guest.broker.rpc import Hangup, Part
from sandbox.guest.broker.schema import Schema

_MAX_KEPT = 3
"""Of each provider, in all its versions. More than this run only while all of them are in use."""
_MAX_MEMORY = 256 << 20
"""A provider keeps a little of every call, and is made to start afresh past this size."""

schema_of = functools.cache(Schema)


class Stable:
    def __init__(self, idle_seconds: float) -> None:
        self._idle_seconds = idle_seconds
        self._idle: dict[Provider, asyncio.TimerHandle] = {}
        self._running: list[Provider] = []
        self._starting: list[Setting] = []
        self._warming: dict[Setting, asyncio.Task[None]] = {}

    @property
    def empty(self) -> bool:
        return not self._idle and not self._warming

    async def take(self, setting: Setting, configuration: bytes | None) -> Provider:
        """One for the caller alone. With a `configuration`, one that has had no other."""
        if warming := self._warming.get(setting):
            await asyncio.wait([warming])
        fit = [p for p in self._idle if p.setting == setting and p.alive]
        if configuration is not None:
            same = [p for p in fit if p.configuration == configuration]
            fit = same or [p for p in fit if p.configuration is None]
        if fit:
            provider = fit[-1]
            self._idle.pop(provider).cancel()
        else:
            self._release_stale(setting.provider)
            provider = await self._start(setting)
        return provider

    def validated(self, setting: Setting, block: bytes) -> list[Part] | None:
        """What a provider has said of `block`. Borrowing one to ask would keep it from an alias."""
        fit = (p for p in self._running if p.setting == setting and p.alive)
        return next((p.validated[block] for p in fit if block in p.validated), None)

    def give_back(self, provider: Provider, seconds: float = 0) -> None:
        wait = seconds or self._idle_seconds
        self._idle[provider] = asyncio.get_running_loop().call_later(wait, self._release, provider)
        if provider.memory() > _MAX_MEMORY:
            self._release(provider)
        for oldest in self._idle_kin(provider.setting.provider)[:-_MAX_KEPT]:
            self._release(oldest)

    def make_way(self, name: str) -> None:
        """Free the memory that the provider `name` will need in order to run as published."""
        for provider in self._idle_kin(name):
            self._release(provider)

    async def warm(self, setting: Setting, seconds: float) -> None:
        """Have a provider waiting, for `seconds` or for the usual time."""
        if setting not in self._warming:
            self._warming[setting] = asyncio.create_task(self._warm(setting, seconds))
        await asyncio.wait([self._warming[setting]])

    async def _warm(self, setting: Setting, seconds: float) -> None:
        try:
            if waiting := next((p for p in self._idle if p.setting == setting and p.alive), None):
                self._idle.pop(waiting).cancel()
            with contextlib.suppress(Hangup):
                self.give_back(waiting or await self._start(setting), seconds)
        finally:
            del self._warming[setting]

    def _release(self, provider: Provider) -> None:
        self._idle.pop(provider).cancel()
        provider.kill()

    def _release_stale(self, name: str) -> None:
        """What commands that have ended left, and this one cannot use, makes way."""
        for provider in self._idle_kin(name):
            if not os.path.exists(f"/proc/{provider.engine}"):
                self._release(provider)

    def _idle_kin(self, name: str) -> list[Provider]:
        """The longest idle first."""
        return [p for p in self._idle if _kin(p.setting, name)]

    async def _start(self, setting: Setting) -> Provider:
        self._running = [p for p in self._running if p.alive]
        self._starting.append(setting)
        try:
            settings = (*self._starting, *(p.setting for p in self._running))
            excess = sum(_kin(other, setting.provider) for other in settings) - _MAX_KEPT
            for oldest in self._idle_kin(setting.provider)[: max(excess, 0)]:
                self._release(oldest)
            provider = await Provider.start(setting)
        finally:
            self._starting.remove(setting)
        self._running.append(provider)
        note(setting.provider, "started")
        try:
            if schema_of(setting.provider).must_be_asked:
                await provider.client.ask(SERVICE + b"GetSchema")
        except BaseException:
            provider.kill()
            raise
        return provider


def _kin(setting: Setting, name: str) -> bool:
    return setting.provider.partition("-")[0] == name.partition("-")[0]

"""The providers that are running and not in use."""

import asyncio
import contextlib
import functools

from sandbox.guest.broker.provider import SERVICE, Provider, Setting
from sandbox.guest.broker.rpc import Hangup
from sandbox.guest.broker.schema import Schema

_MAX_IDLE = 3
"""Of each provider."""

schema_of = functools.cache(Schema)


class Stable:
    def __init__(self, idle_seconds: float) -> None:
        self._idle_seconds = idle_seconds
        self._idle: dict[Provider, asyncio.TimerHandle] = {}
        self._warming: dict[Setting, asyncio.Task[None]] = {}

    @property
    def empty(self) -> bool:
        return not self._idle and not self._warming

    async def take(self, setting: Setting, engine: int, configuration: bytes | None) -> Provider:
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
            # What earlier commands left and this one cannot use makes way, to bound the memory.
            for stale in [p for p in self._idle if p.engine != engine and _kin(p, setting)]:
                self._release(stale)
            provider = await _start(setting)
        return provider

    def give_back(self, provider: Provider, seconds: float = 0) -> None:
        wait = seconds or self._idle_seconds
        self._idle[provider] = asyncio.get_running_loop().call_later(wait, self._release, provider)
        for oldest in [p for p in self._idle if _kin(p, provider.setting)][:-_MAX_IDLE]:
            self._release(oldest)

    async def warm(self, setting: Setting, seconds: float) -> None:
        """Have a provider waiting, for `seconds` or for the usual time."""
        if setting not in self._warming:
            self._warming[setting] = asyncio.create_task(self._warm(setting, seconds))
        await asyncio.wait([self._warming[setting]])

    async def _warm(self, setting: Setting, seconds: float) -> None:
        try:
            if waiting := next((p for p in self._idle if p.setting == setting), None):
                self._idle.pop(waiting).cancel()
            with contextlib.suppress(Hangup):
                self.give_back(waiting or await _start(setting), seconds)
        finally:
            del self._warming[setting]

    def _release(self, provider: Provider) -> None:
        self._idle.pop(provider).cancel()
        provider.kill()


def _kin(provider: Provider, setting: Setting) -> bool:
    return provider.setting.provider == setting.provider


async def _start(setting: Setting) -> Provider:
    provider = await Provider.start(setting)
    try:
        if schema_of(setting.provider).must_be_asked:
            await provider.client.ask(SERVICE + b"GetSchema")
    except BaseException:
        provider.kill()
        raise
    return provider

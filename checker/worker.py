"""Runs a function on a student's text in another process, under a limit of CPU time.

A regular expression holds the interpreter's lock until it ends, so a thread would not keep a slow
one from stalling the server.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, partial
from typing import TypeVar, TypeVarTuple

from checker.findings import our_fault

T = TypeVar("T")
Args = TypeVarTuple("Args")


class TooSlow(BaseException):
    """Not an Exception, so that a library's own handlers let it through."""


async def bounded(seconds: float, function: Callable[[*Args], T], *args: *Args) -> T:
    """Raises TooSlow. Only the function's own CPU time counts, so load changes nothing."""
    try:
        job = _pool().submit(_limited, seconds, partial(function, *args))
        return await asyncio.wrap_future(job)
    except BrokenExecutor:
        _pool.cache_clear()
        raise our_fault("error.worker") from None


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), _start)


def _start() -> None:
    def give_up(*_: object) -> None:
        raise TooSlow

    def end_with_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGVTALRM, give_up)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_server, daemon=True).start()


def _limited(seconds: float, function: Callable[[], T]) -> T:
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return function()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

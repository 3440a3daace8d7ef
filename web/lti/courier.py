"""Taking scores to platforms: one at a time for each, so that a slow one holds up no other."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from typing import NoReturn

from web.lti import passbacks, platforms
from web.lti.connections import Gradebook
from web.lti.keys import Key
from web.lti.passbacks import Errand
from web.lti.platforms import Platform
from web.racing import alongside
from web.store.database import Database

log = logging.getLogger(__name__)

PAUSE = 1


class Courier:
    def __init__(self, database: Database, key: Key) -> None:
        self._database = database
        self._key = key
        # The store reads on the default threads, which a silent platform must not use up.
        self._threads = ThreadPoolExecutor(8, "passback")
        self._gradebooks: dict[str, Gradebook] = {}
        self._in_hand: set[str] = set()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            async with alongside(self._run()):
                yield
        finally:
            self._threads.shutdown(wait=False, cancel_futures=True)

    async def _run(self) -> NoReturn:
        async with asyncio.TaskGroup() as group:
            while True:
                try:
                    owed = set(await self._database.read(passbacks.platforms_owed))
                except Exception:
                    log.exception("The scores that platforms are owed could not be read.")
                    owed = set()
                for id in owed - self._in_hand:
                    self._in_hand.add(id)
                    group.create_task(self._serve(id))
                await asyncio.sleep(PAUSE)

    async def _serve(self, id: str) -> None:
        try:
            while errand := await self._database.read(passbacks.next_errand, id):
                if problem := errand.report and await self._deliver(id, errand):
                    await self._database.jot(passbacks.failed, errand.passback, problem)
                else:
                    await self._database.jot(passbacks.done, errand)
        except Exception:
            log.exception("The scores for platform %s were not sent.", id)
            await asyncio.sleep(10 * PAUSE)
        finally:
            self._in_hand.remove(id)

    async def _deliver(self, id: str, errand: Errand) -> str | None:
        platform = await self._database.read(platforms.by_id, id)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, self._post, platform, errand)

    def _post(self, platform: Platform, errand: Errand) -> str | None:
        gradebook = self._gradebooks.get(platform.id)
        if not gradebook or gradebook.platform != platform:
            if gradebook:
                gradebook.close()
            gradebook = Gradebook(platform, self._key.registration(platform))
            self._gradebooks[platform.id] = gradebook
        return gradebook.post(errand.passback.line_item, errand.grade())

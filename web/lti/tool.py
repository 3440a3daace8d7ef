"""This server as an LTI tool: what needs its key or the network as well as the store."""

import asyncio
import contextvars
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from web.classes.school import School
from web.lti import launches, platforms
from web.lti.courier import Courier
from web.lti.keys import Key
from web.lti.launches import State
from web.lti.verifying import Verifier


class Tool:
    def __init__(self, school: School, key_file: Path) -> None:
        self.database = school.database
        self.signer = school.signer
        self.key = Key(key_file)
        self.courier = Courier(self.database, self.key)
        self._verifier = Verifier()
        self._threads = ThreadPoolExecutor(8, "launch")

    async def launch(self, state: State, token: str) -> str:
        """The ticket that a platform's token earns."""
        platform = await self.database.read(platforms.by_id, state.platform_id)
        verify = partial(self._verifier.verify, platform, token, state.nonce(self.signer))
        in_language = partial(contextvars.copy_context().run, verify)
        claims = await asyncio.get_running_loop().run_in_executor(self._threads, in_language)
        return await self.database.write(launches.accept, state, claims)

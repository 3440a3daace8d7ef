"""Starting a sandbox's AWS providers ahead of their first use, when the machine has time."""

import math
import time

from labs.checks import PlanCheck, StateCheck, ValidateCheck, leaves
from labs.model import Lesson
from sandbox.client import Sandbox
from web.attempts.recorder import running
from web.attempts.tenancy import Tenancy

PROBE_EVERY = 20
"""Seconds for which a probe is taken to be warm still."""


def uses_aws(lesson: Lesson) -> bool:
    return any(name.split()[0] == "aws" for name in lesson.sandbox.providers)


class Warmth:
    def __init__(self, tenancy: Tenancy, sandbox: Sandbox) -> None:
        self._tenancy = tenancy
        self._sandbox = sandbox
        self._probe_warmed = -math.inf

    async def warm_workspace(self) -> None:
        """For the usual idle time, which also ends the long hold on a spare's provider."""
        site, workspace = self._tenancy.site, self._sandbox.workspace
        if not uses_aws(self._tenancy.lesson):
            return
        async with site.warming:
            await site.starts.calm.wait()
            # A command that is using the provider would make this start a second one.
            if all(each.subcommand == "init" for each in running(await workspace.history())):
                await workspace.warm()

    async def warm_probe(self) -> None:
        """If the student has begun a plan or an apply that a run of the engine will check."""
        lesson, now = self._tenancy.lesson, time.monotonic()
        if not uses_aws(lesson) or now < self._probe_warmed + PROBE_EVERY:
            return
        commands = running(await self._sandbox.workspace.history())
        if self._tenancy.site.checks.waiting or {"plan", "apply"}.isdisjoint(
            command.subcommand for command in commands
        ):
            return
        attempt = await self._tenancy.attempt()
        step = lesson.steps[min(attempt.step + attempt.done, len(lesson.steps) - 1)]
        if any(
            isinstance(check, PlanCheck | ValidateCheck)
            or (isinstance(check, StateCheck) and check.refresh)
            for check in leaves(step.checks)
        ):
            self._probe_warmed = now
            await self._sandbox.probe.warm(lesson.sandbox.workdir)

"""Doing the open step for a student, so that the next one finds what it needs."""

import logging

from checker.playing import solve
from checker.steps import Values
from sandbox.client import Sandbox
from web.attempts.tenancy import Tenancy
from web.errors import NotNow
from web.languages import _
from web.store import snapshots
from web.store.attempts import Attempt
from web.store.snapshots import Checkpoint

log = logging.getLogger(__name__)


async def solve_step(
    tenancy: Tenancy, sandbox: Sandbox, attempt: Attempt, start: Checkpoint
) -> Values:
    """Play the solution from the step's `start`, and give what is remembered. Raises NotNow.

    A solution builds on the author's earlier ones, and may not fit what a student wrote in their
    place. Then all of them are played from the lesson's start, as `planlab test` does.
    """
    site, lesson, step = tenancy.site, tenancy.lesson, attempt.step

    async def play_from(checkpoint: Checkpoint, index: int, values: Values) -> Values | None:
        await sandbox.restore(checkpoint)
        return await solve(sandbox, lesson, range(index, step + 1), checkpoint.opening(values))

    site.checks.join(who := f"skip/{attempt.id}")
    try:
        await site.checks.wait(who)
        remembered = await play_from(start, step, attempt.opening.values)
        if remembered is None and step:
            first = await site.database.read(snapshots.load, attempt.id, "first")
            remembered = await play_from(first, 0, {}) if first else None
    finally:
        site.checks.leave(who)
    if remembered is None:
        log.warning("The solutions of %s do not pass step %s.", lesson.id, lesson.steps[step].id)
        raise NotNow(
            _(
                "The step was not skipped, because the lesson's own solution did not pass it."
                " Your work is as you left it, and the solution is shown below the step."
            )
        )
    return remembered

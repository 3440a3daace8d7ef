"""What a student can do to the open step, apart from having it checked."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence

from checker.steps import Opening, SetupFailed, Values, open_step, run_action
from labs.checks import QuizCheck
from labs.model import Lesson
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from web.attempts import transitions
from web.attempts.allowance import allowance
from web.attempts.checking import Checking
from web.attempts.recorder import Recorder, running
from web.attempts.skipping import solve_step
from web.attempts.tenancy import Tenancy
from web.attempts.turn import Turn
from web.errors import Declined, Malformed, MovedOn, NotAllowed, NotFound, NotNow
from web.languages import _
from web.store import attempts, helps, snapshots
from web.store.attempts import Attempt, Result
from web.store.backups import Reason
from web.store.snapshots import Checkpoint, Role

PATIENCE = 30
"""Seconds that a step's setup waits for a working engine command."""
_LOOK = 0.25


class Progress:
    """Each method takes the step that the client means, and raises MovedOn if another is open."""

    def __init__(
        self, tenancy: Tenancy, sandbox: Sandbox, recorder: Recorder, changed: Callable[[], None]
    ) -> None:
        self._tenancy = tenancy
        self._sandbox = sandbox
        self._recorder = recorder
        self._changed = changed
        self.turn = Turn(tenancy)
        self.checking = Checking(tenancy, sandbox, recorder, self.turn)

    @property
    def _lesson(self) -> Lesson:
        return self._tenancy.lesson

    async def advance(self, step: int) -> None:
        async with self.turn.take(step) as attempt:
            if not attempt.done:
                raise NotNow(_("This step is not passed yet."))
            await self.checking.keep_work()
            if (index := attempt.step + 1) == len(self._lesson.steps):
                return
            with self.turn.showing("opening"):
                latest = await self._recorder.save()
                if self._lesson.steps[index].setup or self._lesson.steps[index].faults:
                    opening = await self._set_up(index, attempt.values)
                    await self._begin(attempt, index, opening, self._recorder.latest)
                    return
                # The step began when the one before it was passed: what the student has done since
                # counts towards it, and a restart undoes that too.
                passed = await self._snapshot("passed")
                # One who ran ahead, or only had to read, may have done its work earlier still.
                ran_ahead = attempt.result and attempt.result.verdict.overtaken
                began = attempt.handover if attempt.handover and not ran_ahead else attempt.opening
                opening = began.model_copy(update={"values": dict(attempt.values)})
                await self._begin(attempt, index, opening, passed or latest)

    async def restart(self, step: int) -> None:
        async with self.turn.take(step) as attempt:
            with self.turn.showing("restarting"):
                start = await self._start_of(attempt)
                async with self._recorder.paused():
                    await self._back_up("restore", start)
                    await self._sandbox.restore(start)
                await self._tenancy.change(transitions.restore_step, self._lesson, start)
                self._began()

    async def skip(self, step: int) -> None:
        """Have the solution played, and open the next step. A failure leaves the work as it was."""
        async with self.turn.take(step) as attempt:
            database = self._tenancy.site.database
            if not (await database.read(allowance, attempt, self._lesson)).skip:
                raise NotAllowed(_("This step can't be skipped."))
            if attempt.done:
                raise NotNow(_("This step is done already."))
            with self.turn.showing("skipping"):
                start, before = await self._start_of(attempt), await self._recorder.save()
                async with self._recorder.paused():
                    await self._back_up("skip", None)
                    try:
                        values = await solve_step(self._tenancy, self._sandbox, attempt, start)
                    except (Declined, SandboxError):
                        # It has been in the student's hands, who may have spoilt it on purpose.
                        await database.write(helps.add, attempt.id, step, "solution")
                        await self._sandbox.restore(before)
                        raise
                await self._tenancy.change(transitions.skip_step, values, self._recorder.latest)
        with contextlib.suppress(MovedOn):
            await self.advance(step)

    async def act(self, step: int, action: int) -> None:
        async with self.turn.take(step) as attempt:
            if action not in range(len(self._lesson.steps[attempt.step].actions)):
                raise NotFound(_("This step has no action {number}.", number=action))
            with self.turn.showing("acting"):
                try:
                    values = attempt.opening.values
                    span = await run_action(
                        self._sandbox, self._lesson, attempt.step, action, values
                    )
                    await self._tenancy.change(attempts.set_opening, attempt.opening.without(span))
                finally:
                    await self._recorder.cloud_changed()
                    self.checking.judge_again()
                    self._changed()

    async def answer(self, step: int, question: int, chosen: Sequence[int], text: str) -> Result:
        async with self.turn.take(step) as attempt:
            quizzes = self._lesson.steps[attempt.step].quizzes
            if question not in range(len(quizzes)):
                raise NotFound(_("This step has no question {number}.", number=question))
            given = _in_words(quizzes[question], chosen, text)
            if not attempt.done:
                await self._tenancy.change(attempts.answer, attempt.step, question, given)
        return await self.checking.on_request()

    async def _set_up(self, index: int, values: Values) -> Opening:
        await self._engine_at_rest()
        before = await self._recorder.save()
        async with self._recorder.paused():
            try:
                return await open_step(self._sandbox, self._lesson, index, values)
            except SetupFailed:
                await self._sandbox.restore(before)
                raise

    async def _begin(self, was: Attempt, step: int, opening: Opening, start: Checkpoint) -> None:
        await self._tenancy.change(
            transitions.begin_step, self._lesson, was.step, step, opening, start
        )
        self._began()

    def _began(self) -> None:
        self.checking.step_began()
        self._changed()

    async def _start_of(self, attempt: Attempt) -> Checkpoint:
        start = await self._tenancy.site.database.read(transitions.step_start, attempt.id)
        assert start, "every open step has a snapshot"
        return start

    async def _back_up(self, reason: Reason, start: Checkpoint | None) -> None:
        files = await self._sandbox.workspace.capture()
        await self._tenancy.change(transitions.back_up, reason, files, start)

    async def _snapshot(self, role: Role) -> Checkpoint | None:
        tenancy = self._tenancy
        return await tenancy.site.database.read(snapshots.load, tenancy.attempt_id, role)

    async def _engine_at_rest(self) -> None:
        """Wait for a command that is working, but not for one that waits for the student."""
        workspace, idle_looks = self._sandbox.workspace, 0
        for _look in range(int(PATIENCE / _LOOK)):
            if not running(await workspace.history()):
                return
            idle_looks = 0 if await workspace.working() else idle_looks + 1
            if idle_looks == 3:
                break
            await asyncio.sleep(_LOOK)
        raise NotNow(
            _(
                "A command is still running in the terminal. Let it finish, answer its question"
                " or stop it with Ctrl-C, then try again."
            )
        )


def _in_words(quiz: QuizCheck, chosen: Sequence[int], text: str) -> list[str]:
    if not quiz.options:
        if chosen:
            raise Malformed(_("This question has no options. Send the answer as 'text'."))
        return [text] if text.strip() else []
    if text or not set(chosen) <= set(range(len(quiz.options))):
        raise Malformed(
            _("Send 'chosen', with options from 0 to {last}.", last=len(quiz.options) - 1)
        )
    return [quiz.options[index] for index in sorted(set(chosen))]

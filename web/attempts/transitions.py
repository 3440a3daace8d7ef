"""Changes of progress that are stored together with their snapshots, or not at all."""

from datetime import UTC, datetime

from sqlalchemy import Connection

from checker.steps import Opening, Values
from checker.verdicts import StepVerdict
from labs.model import Lesson
from sandbox.tree import Tree
from web.attempts.recorder import work_in
from web.errors import MovedOn
from web.store import attempts, backups, helps, snapshots
from web.store.attempts import Result
from web.store.snapshots import Checkpoint


def move_in(
    db: Connection, sandbox_id: str, lesson: Lesson, opening: Opening | None, checkpoint: Checkpoint
) -> None:
    """Make an attempt ready. With an `opening`, it begins its lesson there."""
    attempts.set_state(db, sandbox_id, "ready")
    if opening:
        snapshots.save(db, sandbox_id, "latest", checkpoint)
        if any(step.solution for step in lesson.steps[1:]):
            snapshots.save(db, sandbox_id, "first", checkpoint)
        begin_step(db, sandbox_id, lesson, 0, 0, opening, checkpoint)


def begin_step(
    db: Connection,
    sandbox_id: str,
    lesson: Lesson,
    was: int,
    step: int,
    opening: Opening,
    checkpoint: Checkpoint,
) -> None:
    """Move from step `was` to `step`, which may be the same. Raises MovedOn."""
    attempts.begin_step(db, sandbox_id, was, step, opening)
    snapshots.save(db, sandbox_id, "opening", checkpoint)
    snapshots.drop(db, attempts.held_by(db, sandbox_id).id, "passed")
    if not lesson.steps[step].checks:
        verdict = StepVerdict(verdict="pass", remembered=opening.values)
        read = Result(step=step, verdict=verdict, requested=False, checked_at=datetime.now(UTC))
        attempts.record(db, sandbox_id, read)


def pass_step(
    db: Connection, sandbox_id: str, result: Result, checkpoint: Checkpoint, handover: Opening
) -> None:
    attempts.record(db, sandbox_id, result)
    attempts.set_handover(db, sandbox_id, handover)
    snapshots.save(db, sandbox_id, "passed", checkpoint)


def skip_step(db: Connection, sandbox_id: str, remembered: Values, solved: Checkpoint) -> None:
    attempt = attempts.held_by(db, sandbox_id)
    helps.add(db, attempt.id, attempt.step, "skip")
    attempts.set_skip(db, sandbox_id, remembered)
    attempts.set_handover(db, sandbox_id, solved.opening({}))
    snapshots.save(db, sandbox_id, "passed", solved)


def step_start(db: Connection, attempt_id: str) -> Checkpoint | None:
    """Where a restart of the open step goes back to. None until the lesson has begun."""
    return snapshots.load(db, attempt_id, "passed") or snapshots.load(db, attempt_id, "opening")


def back_up(
    db: Connection, sandbox_id: str, reason: backups.Reason, files: Tree, start: Checkpoint | None
) -> None:
    """Keep `files`, unless they are about to be replaced by the same from `start`."""
    attempt = attempts.held_by(db, sandbox_id)
    if not start or work_in(files) != work_in(start.files):
        backups.add(db, attempt.id, attempt.step, reason, files)


def restore_step(db: Connection, sandbox_id: str, lesson: Lesson, start: Checkpoint) -> None:
    attempt = attempts.held_by(db, sandbox_id)
    helps.add(db, attempt.id, attempt.step, "restore")
    if not attempt.done:
        opening = start.opening(attempt.opening.values)
        begin_step(db, sandbox_id, lesson, attempt.step, attempt.step, opening, start)


def rewind(db: Connection, sandbox_id: str, lesson: Lesson, step: int) -> None:
    """Restart `step` in the store alone, for a sandbox that has yet to start. Raises MovedOn."""
    attempt = attempts.held_by(db, sandbox_id)
    if step != attempt.step:
        raise MovedOn
    start, latest = step_start(db, attempt.id), snapshots.load(db, attempt.id, "latest")
    if start and latest:
        back_up(db, sandbox_id, "restore", latest.files, start)
        snapshots.save(db, sandbox_id, "latest", start)
        restore_step(db, sandbox_id, lesson, start)

"""Changes of progress that are stored together with their snapshots, or not at all."""

from datetime import UTC, datetime

from sqlalchemy import Connection

from checker.steps import Opening
from checker.verdicts import StepVerdict
from labs.model import Lesson
from web.store import attempts, snapshots
from web.store.attempts import Result
from web.store.snapshots import Checkpoint


def move_in(
    db: Connection, sandbox_id: str, lesson: Lesson, opening: Opening | None, checkpoint: Checkpoint
) -> None:
    """Make an attempt ready. With an `opening`, it begins its lesson there."""
    attempts.set_state(db, sandbox_id, "ready")
    if opening:
        snapshots.save(db, sandbox_id, "latest", checkpoint)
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

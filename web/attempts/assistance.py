"""Handing out hints and solutions, which needs no sandbox, and what an attempt has had so far."""

from dataclasses import dataclass

from sqlalchemy import Connection

from labs.model import Lesson
from web.attempts.allowance import Allowance, allowance
from web.errors import MovedOn, NotAllowed, NotFound, NotNow
from web.languages import _
from web.store import attempts, backups, helps, retention, snapshots
from web.store.attempts import Attempt
from web.store.backups import Backup
from web.store.helps import Help, Kind


@dataclass(frozen=True)
class Standing:
    begun: bool
    """False until the lesson's setup has run. No step is open before that."""
    kept: bool
    """Whether the attempt outlasts the server's time for keeping them."""
    allowed: Allowance
    helps: list[Help]
    backups: list[Backup]

    def taken(self, step: int, kind: Kind) -> int:
        return sum((each.step, each.kind) == (step, kind) for each in self.helps)


def standing(db: Connection, attempt: Attempt, lesson: Lesson) -> Standing:
    return Standing(
        begun=attempt.state == "ready" or "opening" in snapshots.roles(db, attempt.id),
        kept=retention.is_kept(db, attempt.id),
        allowed=allowance(db, attempt, lesson),
        helps=helps.of(db, attempt.id),
        backups=backups.of(db, attempt.id),
    )


def give_hint(db: Connection, attempt_id: str, lesson: Lesson, step: int, number: int) -> None:
    """Asking again for a hint changes nothing, so two tabs can't use up two."""
    had = _at_work_on(db, attempt_id, lesson, step)
    given = had.taken(step, "hint")
    if number not in range(len(lesson.steps[step].hints)):
        raise NotFound(_("This step has no hint {number}.", number=number))
    if number < given:
        return
    if not had.allowed.hints:
        raise NotAllowed(_("Hints are turned off here."))
    if number > given:
        raise NotNow(_("Hints come in order. Ask for hint {number} first.", number=given))
    helps.add(db, attempt_id, step, "hint", number)


def give_solution(db: Connection, attempt_id: str, lesson: Lesson, step: int) -> None:
    had = _at_work_on(db, attempt_id, lesson, step)
    if had.taken(step, "solution"):
        return
    if not had.allowed.solution:
        raise NotAllowed(_("The solution of this step is not on offer."))
    helps.add(db, attempt_id, step, "solution")


def _at_work_on(db: Connection, attempt_id: str, lesson: Lesson, step: int) -> Standing:
    attempt = attempts.get(db, attempt_id)
    had = standing(db, attempt, lesson)
    if step != attempt.step:
        raise MovedOn
    if not had.begun:
        raise NotNow(_("The lesson has not begun yet."))
    if attempt.done:
        raise NotNow(_("This step is done already."))
    return had

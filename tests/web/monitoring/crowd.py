"""Students and their verdicts, written straight into a store: more than any test could run."""

import random
from datetime import UTC, datetime, timedelta

from sqlalchemy import insert, update

from checker.verdicts import CheckVerdict, StepVerdict, say
from web.classes import records
from web.store import tables, teaching
from web.store.rows import new_id

PASS = StepVerdict(verdict="pass")
ERROR = StepVerdict(
    verdict="error",
    checks=(CheckVerdict(kind="", verdict="error", messages=(say("error.internal"),)),),
)


def failure(*messages, kind="state"):
    check = CheckVerdict(kind=kind, verdict="fail", messages=messages)
    return StepVerdict(verdict="fail", checks=(check,))


def missing(address):
    return failure(say("state.missing", address=address))


def differs(found):
    wrong = say("value.equals", path="display_name", expected='"Daily"', found=f'"{found}"')
    return failure(say("state.differs", address="aws_sns_topic.news"), wrong)


def ago(minutes):
    return datetime.now(UTC) - timedelta(minutes=minutes)


def enrol(db, assignment_id, name):
    blank = dict.fromkeys(("email", "login", "student_id", "canvas_id", "section", "link_salt"), "")
    class_id, id = records.assignment(db, assignment_id).class_id, new_id()
    row = {"id": id, "class_id": class_id, "origin": "roster", "name": name, "dropped": False}
    db.execute(insert(teaching.members), blank | row | {"created_at": ago(0)})
    return id


def begin(db, assignment_id, member_id, began=60, state="ready"):
    """An attempt with no sandbox and no slot, which a running server therefore leaves alone."""
    id = new_id()
    row = {
        "id": id,
        "token_hash": id,
        "visitor_hash": id,
        "lesson_digest": records.assignment(db, assignment_id).lesson_digest,
        "toolchain": "",
        "state": state,
        "step": 0,
        "opening": {},
        "answers": {},
        "created_at": ago(began),
        "claimed_at": ago(began),
        "expires_at": ago(-45 if state == "ready" else 0),
        "max_expires_at": ago(-240),
    }
    db.execute(insert(tables.attempts), row)
    link = {"attempt_id": id, "assignment_id": assignment_id, "member_id": member_id}
    db.execute(insert(teaching.class_attempts), link)
    return id


def judge(db, attempt_id, step, *verdicts):
    """Each is a verdict, how many minutes ago it was given, and whether it was asked for."""
    rows = [
        {
            "attempt_id": attempt_id,
            "step": step,
            "verdict": verdict.model_dump(),
            "checked_at": ago(minutes),
            "requested": requested,
        }
        for verdict, minutes, requested in verdicts
    ]
    db.execute(insert(tables.verdicts), rows)
    db.execute(update(tables.attempts).filter_by(id=attempt_id).values(step=step))


def fill(db, assignment_id, students, steps, failures):
    """Students spread over the steps, with `failures` on each that they have reached."""
    chance, attempts = random.Random(0), []
    for number in range(students):
        attempt = begin(db, assignment_id, enrol(db, assignment_id, f"Student {number + 1}"))
        reached = chance.randrange(steps + 1)
        for step in range(min(reached + 1, steps)):
            # Nobody is about to become stuck while a test runs.
            minutes = 8 * (reached - step) + chance.choice((0, 6, 7))
            tries = [
                (chance.choice((missing, differs))(f"daily{each}"), minutes, chance.random() < 0.1)
                for each in range(failures)
            ]
            judge(db, attempt, step, *tries, *[(PASS, minutes - 3, False)] * (step < reached))
        attempts.append(attempt)
    return attempts

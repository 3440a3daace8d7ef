from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import create_engine, insert, select

from labs.loader import load_lesson
from tests.web.monitoring import crowd
from tests.web.teaching.school import LESSONS
from web.classes import assigning, backlog, marks
from web.store import teaching


@pytest.fixture
def db():
    engine = create_engine("sqlite://")
    teaching.metadata.create_all(engine)
    with engine.connect() as db:
        yield db
    engine.dispose()


def test_a_verdict_that_fails_to_come_is_tried_ever_more_seldom_and_never_given_up(db):
    lesson = load_lesson(LESSONS / "slow")
    id = assigning.assign(db, "class", lesson, hints=True, solutions="never").id
    member = crowd.enrol(db, id, "Member")
    row = {"assignment_id": id, "member_id": member, "attempt_id": crowd.begin(db, id, member)}
    row |= {"step": 0, "work": "", "worked_at": crowd.ago(1), "requested": True, "errors": 0}
    row |= {"opening": {}, "answers": [], "status": "pending", "lesson_digest": lesson.digest}
    db.execute(insert(teaching.marks), row)

    for seconds in 5, 20, 80, 320, 1280, 5120, 20480, 81920, 86400, 86400:
        (mark,), before = backlog.next_batch(db, []).marks, datetime.now(UTC)
        marks.make_good(db, mark, None, lesson.digest)
        retry_at = db.scalar(select(teaching.marks.c.retry_at))
        assert before <= retry_at - timedelta(seconds=seconds) <= datetime.now(UTC)
        marks.change(db, mark.id, retry_at=crowd.ago(0))

    marks.make_good(db, mark, None, lesson.digest)
    assert backlog.next_batch(db, []) is None
    assigning.mend(db, id, lesson, None)
    assert [each.errors for each in backlog.next_batch(db, []).marks] == [0]

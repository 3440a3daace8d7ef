from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import create_engine, event, insert, update

from labs.loader import load_lesson
from tests.web.monitoring.crowd import (
    ERROR,
    PASS,
    ago,
    begin,
    differs,
    enrol,
    fill,
    judge,
    missing,
)
from tests.web.student import LESSONS
from web.monitoring.board import Board
from web.monitoring.sights import change
from web.store import helps, tables, teaching

ASSIGNMENT = "assignment"
STEPS = 4


@pytest.fixture(scope="module")
def engine():
    engine, lesson = create_engine("sqlite://"), load_lesson(LESSONS / "notes")
    teaching.metadata.create_all(engine)
    with engine.begin() as db:
        document = lesson.model_dump_json()
        db.execute(insert(tables.lessons).values(digest=lesson.digest, document=document))
        assignment = insert(teaching.assignments).values(
            id=ASSIGNMENT,
            class_id="class",
            lesson_id=lesson.id,
            lesson_digest=lesson.digest,
            hints=True,
            solutions="always",
            created_at=ago(0),
        )
        db.execute(assignment)
    yield engine
    engine.dispose()


@pytest.fixture
def db(engine):
    with engine.connect() as db:
        yield db


def student(db, name="A", **options):
    return begin(db, ASSIGNMENT, enrol(db, ASSIGNMENT, name), **options)


def only_row(db):
    (row,) = Board(ASSIGNMENT).look(db).rows
    return row


@pytest.mark.parametrize(
    ("verdicts", "status"),
    [
        ([], "working"),
        ([(missing("a"), 4, False)] * 20, "working"),
        ([(missing("a"), 1, True)] * 2, "working"),
        ([(missing("a"), 1, True)] * 3, "stuck"),
        ([(missing("a"), 6, False)], "stuck"),
        ([(missing("a"), 6, True), (ERROR, 1, True)], "fault"),
        ([(ERROR, 30, True)] * 3 + [(missing("a"), 1, True)], "working"),
        ([(missing("a"), 30, True), (PASS, 1, False)], "working"),
    ],
)
def test_stuck_means_three_failed_requests_or_five_minutes_of_failing(db, verdicts, status):
    attempt = student(db)
    if verdicts:
        judge(db, attempt, 0, *verdicts)
    row = only_row(db)
    assert (row.status, bool(row.message)) == (status, status != "working")


def test_a_stuck_student_is_timed_from_the_first_failure_and_shown_with_the_last(db):
    attempt = student(db)
    judge(db, attempt, 0, (missing("early"), 50, True), (PASS, 40, False))
    judge(db, attempt, 1, (differs("first"), 20, True), (missing("last"), 2, False))
    row = only_row(db)
    assert (row.status, row.step) == ("stuck", 1)
    assert abs(row.since - ago(20)) < timedelta(minutes=1)
    assert "`last`" in row.message


def test_time_away_from_the_lab_is_not_time_spent_stuck(db):
    judge(db, student(db, began=1), 0, (missing("yesterday"), 24 * 60, False))
    row = only_row(db)
    assert (row.status, row.since > ago(2)) == ("working", True)


def test_failures_are_grouped_by_their_message_and_count_each_student_once(db):
    for name in "abc":
        judge(db, student(db), 0, *[(missing(name), 1, True)] * 4)
    judge(db, student(db), 0, (missing("d"), 2, True), (differs("e"), 1, True), (PASS, 0, False))
    judge(db, student(db), 0, (differs("just begun"), 1, False))
    failures = Board(ASSIGNMENT).look(db).steps[0].failures
    assert [(each.message_id, each.students, each.waiting) for each in failures] == [
        ("state.missing", 4, 3),
        ("state.differs", 1, 0),
    ]
    assert "`a`" in failures[0].example


def test_hints_solutions_and_skips_show_and_a_skip_moves_the_student_on(db):
    attempt = student(db)
    for kind in ("hint", "hint", "solution", "skip"):
        helps.add(db, attempt, 0, kind)
    row = only_row(db)
    assert row.step == 1
    assert [dict(each) for each in row.help] == [
        {"step": 0, "hints": 2, "solution": True, "skipped": True}
    ]


def test_the_attempt_with_a_sandbox_is_shown_and_dropped_students_are_not(db):
    member = enrol(db, ASSIGNMENT, "A")
    assert only_row(db).status == "absent"
    begin(db, ASSIGNMENT, member, began=5, state="expired")
    assert only_row(db).status == "stopped"
    resumed = begin(db, ASSIGNMENT, member, began=90)
    begin(db, ASSIGNMENT, None)
    assert only_row(db).attempt_id == resumed
    db.execute(update(teaching.members).values(dropped=True))
    assert Board(ASSIGNMENT).look(db).rows == ()


def test_among_500_students_one_verdict_reads_one_attempt_and_sends_one_row(db):
    fill(db, ASSIGNMENT, 499, STEPS, failures=2)
    attempt, board, asked = student(db), Board(ASSIGNMENT), []
    before = board.look(db)
    event.listen(db, "before_cursor_execute", lambda *call: asked.append(call[3]))
    db.execute(update(tables.attempts).values(expires_at=ago(-44)))  # everyone types
    assert change(before, board.look(db)) is None
    judge(db, attempt, 0, (PASS, 0, False))
    asked.clear()
    news = change(before, board.look(db))
    assert [(row.attempt_id, row.step) for row in news.rows] == [(attempt, 1)]
    assert len(news.model_dump_json()) < 500 < len(before.model_dump_json()) / 200
    assert len(asked) < 10
    assert max(map(len, asked)) < 20


EVENTS = st.tuples(
    st.integers(0, 2),
    st.sampled_from([PASS, ERROR, missing("a"), missing("b"), differs("c"), "hint", "drop"]),
    st.booleans(),
)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(EVENTS, max_size=12))
def test_a_page_that_applies_every_change_has_what_a_fresh_look_gives(engine, events):
    with engine.connect() as db:
        members = [enrol(db, ASSIGNMENT, name) for name in "abc"]
        attempts, steps = [begin(db, ASSIGNMENT, each) for each in members], [0, 0, 0]
        board, shown, rows, columns = Board(ASSIGNMENT), None, {}, None
        for who, what, requested in [(0, "hint", False), *events]:
            if what == "hint":
                helps.add(db, attempts[who], steps[who], "hint")
            elif what == "drop":
                db.execute(update(teaching.members).filter_by(id=members[who]), {"dropped": True})
            else:
                judge(db, attempts[who], steps[who], (what, 0, requested))
                steps[who] = min(steps[who] + (what == PASS), STEPS - 1)
            if news := change(shown, shown := board.look(db)):
                rows = ({} if news.whole else rows) | {row.student_id: row for row in news.rows}
                columns = news.steps or columns
        fresh = Board(ASSIGNMENT).look(db)
        assert (rows, columns) == ({row.student_id: row for row in fresh.rows}, fresh.steps)

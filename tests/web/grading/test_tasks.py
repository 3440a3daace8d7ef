import pytest
from sqlalchemy import create_engine

from web.grading import tasks
from web.store import teaching


@pytest.fixture
def db():
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        teaching.metadata.create_all(connection)
        yield connection
    engine.dispose()


def claims(db, awaited=False):
    return [task.submission_id for task in iter(lambda: tasks.claim(db, awaited), None)]


def test_a_later_batch_takes_turns_with_an_earlier_one(db):
    tasks.add(db, "batch", [1, 2, 3, 4, 5])
    tasks.add(db, "batch", [11, 12])
    assert claims(db) == [1, 2, 11, 3, 12, 4, 5]


def test_the_students_worker_takes_dry_runs_first_and_never_a_batch(db):
    for id, kind in enumerate(["batch", "hand_in", "download", "dry_run"]):
        tasks.add(db, kind, [id])
    assert claims(db, awaited=True) == [3, 1]


def test_a_task_is_finished_once_and_only_a_new_server_takes_a_claimed_one(db):
    tasks.add(db, "batch", [1, 2, 3])
    first, second, _third = (tasks.claim(db, False) for _ in range(3))
    assert [tasks.finish(db, first), tasks.finish(db, first)] == [True, False]
    tasks.postpone(db, second)
    assert claims(db) == []
    tasks.recover(db)
    assert claims(db) == [2, 3]

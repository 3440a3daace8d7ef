"""Old attempts go, with all that only they use."""

import random
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import Column, ForeignKey, Table, create_engine, func, insert, select, text

from sandbox.tree import Entry, Tree
from tests.serving import serving, until
from tests.web.student import LESSONS, studying
from tests.web.test_store import HISTORY, NOW, create, result
from web.store import attempts, backups, helps, retention, snapshots, tables
from web.store.snapshots import Checkpoint

LATER = NOW + timedelta(days=365 * 100)


def new_store():
    engine = create_engine("sqlite://")
    tables.metadata.create_all(engine)
    return engine


@pytest.fixture
def db():
    with (engine := new_store()).begin() as connection:
        yield connection
    engine.dispose()


def tree(*contents):
    return Tree(
        entries={str(at): Entry(kind="file", data=data) for at, data in enumerate(contents)}
    )


def worked(db, name, *contents, ended=True):
    create(db, name)
    snapshots.save(
        db, name, "latest", Checkpoint(files=tree(*contents), cloud=b"", history=HISTORY, calls=0)
    )
    backups.add(db, name, 0, "skip", tree(name.encode()))
    helps.add(db, name, 0, "hint", 0)
    attempts.record(db, name, result("fail"))
    if ended:
        attempts.end(db, name, "idle")


def rows(db):
    counted = (select(func.count()).select_from(table) for table in tables.metadata.sorted_tables)
    return sum(map(db.scalar, counted))


@settings(max_examples=12)
@given(
    st.lists(st.tuples(st.booleans(), st.lists(st.sampled_from([b"a", b"b", b"c"]))), max_size=5)
)
def test_what_is_left_is_exactly_what_live_attempts_use(students):
    stores = new_store(), new_store()
    with stores[0].begin() as db, stores[1].begin() as only_live:
        for number, (ended, contents) in enumerate(students):
            for each in (db,) if ended else (db, only_live):
                worked(each, f"student-{number}", *contents, ended=ended)
        assert retention.delete_some(db, LATER) == sum(ended for ended, _ in students)
        assert rows(db) == rows(only_live)
        for number, (ended, contents) in enumerate(students):
            left = snapshots.load(db, f"student-{number}", "latest")
            assert (left and left.files) == (None if ended else tree(*contents))
    for store in stores:
        store.dispose()


def test_an_attempt_is_kept_until_its_time_is_up(db):
    worked(db, "recent")
    ended = attempts.get(db, "recent").expires_at
    assert retention.delete_some(db, ended) == 0
    assert retention.delete_some(db, ended + timedelta(seconds=1)) == 1


def test_an_attempt_that_another_table_refers_to_is_kept(db):
    evidence = Table(
        "evidence",
        tables.metadata,
        Column("attempt", ForeignKey("attempts.id", ondelete="CASCADE")),
    )
    try:
        evidence.create(db)
        worked(db, "scored")
        worked(db, "practice")
        db.execute(insert(evidence).values(attempt="scored"))
        assert retention.delete_some(db, LATER) == 1
        assert attempts.lesson(db, attempts.get(db, "scored").lesson_digest).id == "notes"
    finally:
        tables.metadata.remove(evidence)


def test_the_space_of_deleted_attempts_is_used_again(db):
    sizes = []
    for number in range(4):
        worked(db, f"student-{number}", random.Random(number).randbytes(500_000))
        retention.delete_some(db, LATER)
        sizes.append(db.scalar(text("PRAGMA page_count")))
    assert sizes[-1] <= sizes[0] + 2


def test_only_the_latest_backups_are_kept(db):
    create(db, "student")
    for number in range(backups.MOST + 1):
        backups.add(db, "student", number, "restore", tree(f"draft {number}".encode()))
    kept = backups.of(db, "student")
    assert [each.step for each in kept] == [*range(1, backups.MOST + 1)]
    assert backups.files(db, "student", kept[0].id) == tree(b"draft 1")
    assert b"draft 0" not in db.scalars(select(tables.contents.c.data)).all()


def test_a_server_states_how_long_it_keeps_an_attempt_and_then_deletes_it(tmp_path):
    with serving(tmp_path, LESSONS, keep_attempts="1s") as server:
        with studying(server, "notes") as student:
            student.save("note.txt", b"soon gone")
            assert student.view()["keep_seconds"] == 1
        until(lambda: student.send("GET").status_code == 404)
        assert server.query("SELECT 1 FROM contents UNION SELECT 1 FROM lessons") == []

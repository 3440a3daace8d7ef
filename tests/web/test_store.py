import asyncio
import stat
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import create_engine, func, select, text

from checker.steps import Opening
from checker.verdicts import StepVerdict
from labs.loader import load_lesson
from sandbox.records import History
from sandbox.tree import Entry, Tree
from tests.web.student import LESSONS
from web.errors import CannotServe, Ended, Full, MovedOn
from web.store import attempts, lti, snapshots, spares, tables
from web.store.attempts import Claim, Result, Term
from web.store.database import open_database
from web.store.folder import hold_folder
from web.store.snapshots import Checkpoint

LESSON = load_lesson(LESSONS / "notes")
NOW = datetime(2030, 1, 1, tzinfo=UTC)
HISTORY = History(commands=(), configuration={}, locked=())


@pytest.fixture
async def database(tmp_path):
    async with open_database(tmp_path / "planlab.db") as database:
        yield database


def claim(sandbox, limit=9):
    term = Term(expires_at=NOW, max_expires_at=NOW)
    return Claim(sandbox_id=sandbox, toolchain="tools", term=term, limit=limit)


def create(db, name, limit=9):
    return attempts.create(db, name, LESSON, f"token-{name}", "visitor", claim(name, limit))


def result(verdict, step=0):
    return Result(step=step, verdict=StepVerdict(verdict=verdict), requested=True, checked_at=NOW)


async def test_migrations_build_the_tables_of_the_models(database):
    def differences(db):
        return compare_metadata(MigrationContext.configure(db), lti.metadata)

    assert await database.read(differences) == []
    assert await database.read(lambda db: db.scalar(text("PRAGMA journal_mode"))) == "wal"


async def test_a_store_from_a_newer_version_is_refused(database, tmp_path):
    await database.write(lambda db: db.execute(text("UPDATE alembic_version SET version_num='z'")))
    with pytest.raises(CannotServe, match="newer planlab"):
        async with open_database(tmp_path / "planlab.db"):
            pass


async def test_an_attempt_pins_its_lesson_and_keeps_times_in_utc(database):
    attempt = await database.write(create, "a")
    assert attempt.expires_at == NOW
    assert await database.read(attempts.lesson, attempt.lesson_digest) == LESSON


async def test_claims_made_at_once_never_pass_the_cap(database):
    claims = (database.write(create, f"a{number}", 3) for number in range(10))
    outcomes = await asyncio.gather(*claims, return_exceptions=True)
    assert sum(isinstance(outcome, Full) for outcome in outcomes) == 7
    await database.write(attempts.end, "a1", "deleted")
    await database.write(create, "late", 3)
    with pytest.raises(Full):
        await database.write(attempts.revive, "a1", claim("again", 3))


async def test_a_spare_goes_to_one_claim_and_is_kept_if_that_claim_fails(database):
    def take(db, name, limit=9):
        spares.claim(db, "spare", LESSON.digest)
        create(db, name, limit)

    await database.write(spares.add, "spare", LESSON.digest)
    with pytest.raises(Full):
        await database.write(take, "refused", 0)
    with pytest.raises(spares.Taken):
        await database.write(spares.claim, "spare", "another version")
    claims = (database.write(take, name) for name in "abc")
    outcomes = await asyncio.gather(*claims, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), spares.Taken, spares.Taken]


async def test_a_step_moves_only_from_where_the_caller_saw_it(database):
    await database.write(create, "a")
    await database.write(attempts.begin_step, "a", 0, 1, Opening())
    with pytest.raises(MovedOn):
        await database.write(attempts.begin_step, "a", 0, 1, Opening())


async def test_verdicts_are_all_kept_but_none_undoes_a_pass_or_lands_on_another_step(database):
    await database.write(create, "a")
    for verdict in ("fail", "pass", "fail"):
        await database.write(attempts.record, "a", result(verdict))
    assert (await database.read(attempts.get, "a")).passed
    await database.write(attempts.begin_step, "a", 0, 1, Opening())
    await database.write(attempts.record, "a", result("pass", step=0))
    assert (await database.read(attempts.get, "a")).result is None
    assert await database.read(lambda db: db.scalar(select(func.count(tables.verdicts.c.id)))) == 4


async def test_an_ended_sandbox_cannot_change_its_resumed_attempt(database):
    await database.write(create, "a")
    await database.write(attempts.end, "a", "idle")
    assert await database.write(attempts.revive, "a", claim("second"))
    assert not await database.write(attempts.revive, "a", claim("third"))
    with pytest.raises(Ended):
        await database.write(attempts.record, "a", result("pass"))


few_contents = st.sampled_from([b"", b"a", b"b", b"\xff\0"])
saves = st.tuples(
    st.sampled_from(["a", "b"]),
    st.sampled_from(["latest", "opening"]),
    st.none() | st.dictionaries(st.sampled_from(["x", "y", "é/z"]), few_contents),
    few_contents,
)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(saves, max_size=10))
def test_the_store_holds_each_snapshot_exactly_and_no_content_besides(saves):
    engine, expected = create_engine("sqlite://"), {}
    with engine.begin() as db:
        tables.metadata.create_all(db)
        create(db, "a")
        create(db, "b")
        for name, role, files, cloud in saves:
            if files is None:
                snapshots.drop(db, name, role)
                expected[name, role] = None
                continue
            entries = {path: Entry(kind="file", data=data) for path, data in files.items()}
            checkpoint = Checkpoint(
                files=Tree(entries=entries), cloud=cloud, history=HISTORY, calls=2
            )
            snapshots.save(db, name, role, checkpoint)
            expected[name, role] = checkpoint
        loaded = {key: snapshots.load(db, *key) for key in expected}
        stored = sorted(db.scalars(select(tables.contents.c.data)))
    engine.dispose()
    assert loaded == expected
    needed = set()
    for kept in filter(None, expected.values()):
        needed |= {entry.data for entry in kept.files.entries.values()}
        needed |= {kept.cloud, HISTORY.model_dump_json().encode()}
    assert stored == sorted(needed)


def test_the_data_folder_is_private_and_keeps_its_secret(tmp_path):
    with hold_folder(tmp_path / "data") as folder:
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "data").iterdir()}
    with hold_folder(tmp_path / "data") as again, hold_folder(tmp_path / "other") as other:
        assert folder.secret == again.secret != other.secret
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700
    assert modes == {0o600}

"""The store's tables. A change here needs a migration in migrations/versions/."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
)


class Instant(TypeDecorator[datetime]):
    """A time in UTC, which SQLite would hand back without its zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


metadata = MetaData()

lessons = Table(
    "lessons",
    metadata,
    Column("digest", String, primary_key=True),
    Column("document", Text, nullable=False),
)

attempts = Table(
    "attempts",
    metadata,
    Column("id", String, primary_key=True),
    Column("token_hash", String, nullable=False, index=True, unique=True),
    Column("visitor_hash", String, nullable=False, index=True),
    Column("lesson_digest", ForeignKey("lessons.digest"), nullable=False),
    Column("toolchain", String, nullable=False),
    Column("state", String, nullable=False),
    # Being unique, a slot can't be claimed twice, however transactions interleave.
    Column("slot", Integer, index=True, unique=True),
    Column("sandbox_id", String, index=True, unique=True),
    Column("step", Integer, nullable=False),
    Column("opening", JSON, nullable=False),
    Column("answers", JSON, nullable=False),
    Column("verdict_id", Integer),
    Column("created_at", Instant, nullable=False),
    Column("expires_at", Instant, nullable=False),
    Column("max_expires_at", Instant, nullable=False),
    # When it last asked for a sandbox.
    Column("claimed_at", Instant),
    Column("end_reason", String),
    Column("end_cause", Text),
    Column("handover", JSON),
    Column("skip", JSON(none_as_null=True)),
)

spares = Table(
    "spares",
    metadata,
    Column("sandbox_id", String, primary_key=True),
    Column("lesson_digest", String, nullable=False),
)

verdicts = Table(
    "verdicts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("attempt_id", ForeignKey("attempts.id"), nullable=False, index=True),
    Column("step", Integer, nullable=False),
    Column("verdict", JSON, nullable=False),
    Column("requested", Boolean, nullable=False),
    Column("checked_at", Instant, nullable=False),
)

helps = Table(
    "helps",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("attempt_id", ForeignKey("attempts.id"), nullable=False, index=True),
    Column("step", Integer, nullable=False),
    Column("kind", String, nullable=False),
    Column("number", Integer),
    Column("taken_at", Instant, nullable=False),
)

backups = Table(
    "backups",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("attempt_id", ForeignKey("attempts.id"), nullable=False, index=True),
    Column("step", Integer, nullable=False),
    Column("reason", String, nullable=False),
    Column("made_at", Instant, nullable=False),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("attempt_id", ForeignKey("attempts.id"), primary_key=True),
    Column("role", String, primary_key=True),
    Column("manifest", Text, nullable=False),
)

contents = Table(
    "contents",
    metadata,
    Column("digest", String, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

uses = Table(
    "uses",
    metadata,
    Column("attempt_id", ForeignKey("attempts.id"), primary_key=True),
    Column("role", String, primary_key=True),
    Column("digest", ForeignKey("contents.digest"), primary_key=True, index=True),
)

"""The tables of accounts and classes. A change here needs a migration in migrations/versions/."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    false,
)

from web.store.tables import Instant
from web.store.tables import metadata as metadata


def part_of(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


accounts = Table(
    "accounts",
    metadata,
    Column("id", String, primary_key=True),
    Column("username", String, nullable=False, index=True, unique=True),
    Column("name", String, nullable=False),
    Column("role", String, nullable=False),
    Column("password_hash", String, nullable=False),
    Column("disabled", Boolean, nullable=False),
    Column("created_at", Instant, nullable=False),
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", String, primary_key=True),
    Column("hash", String, nullable=False, index=True, unique=True),
    Column("account_id", part_of("accounts"), nullable=False, index=True),
    Column("kind", String, nullable=False),
    Column("label", String, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("expires_at", Instant),
)

classes = Table(
    "classes",
    metadata,
    Column("id", String, primary_key=True),
    Column("title", String, nullable=False),
    Column("joinable", Boolean, nullable=False),
    Column("join_salt", String, nullable=False),
    Column("join_hash", String, nullable=False, index=True, unique=True),
    Column("created_at", Instant, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("hash", String, primary_key=True),
    Column("purpose", String, nullable=False),
    Column("account_id", part_of("accounts")),
    Column("class_id", part_of("classes")),
    Column("expires_at", Instant, nullable=False),
)

staff = Table(
    "staff",
    metadata,
    Column("class_id", part_of("classes"), primary_key=True),
    Column("account_id", part_of("accounts"), primary_key=True, index=True),
    Column("owner", Boolean, nullable=False),
)

members = Table(
    "members",
    metadata,
    Column("id", String, primary_key=True),
    Column("class_id", part_of("classes"), nullable=False, index=True),
    Column("origin", String, nullable=False),
    Column("name", String, nullable=False),
    Column("email", String, nullable=False),
    Column("login", String, nullable=False),
    Column("student_id", String, nullable=False),
    Column("canvas_id", String, nullable=False),
    Column("section", String, nullable=False),
    Column("link_salt", String, nullable=False),
    Column("dropped", Boolean, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("entered_at", Instant),
)

# The hash of a member's personal link, and that of each browser which has opened it.
member_keys = Table(
    "member_keys",
    metadata,
    Column("hash", String, primary_key=True),
    Column("member_id", part_of("members"), primary_key=True, index=True),
)

assignments = Table(
    "assignments",
    metadata,
    Column("id", String, primary_key=True),
    Column("class_id", part_of("classes"), nullable=False, index=True),
    Column("lesson_id", String, nullable=False),
    Column("lesson_digest", ForeignKey("lessons.digest"), nullable=False),
    Column("opens_at", Instant),
    Column("due_at", Instant),
    Column("hints", Boolean, nullable=False),
    Column("solutions", String, nullable=False),
    Column("max_attempts", Integer),
    Column("hand_in", Boolean, nullable=False, server_default=false()),
    Column("created_at", Instant, nullable=False),
)

extensions = Table(
    "extensions",
    metadata,
    Column("assignment_id", part_of("assignments"), primary_key=True),
    Column("member_id", part_of("members"), primary_key=True),
    Column("due_at", Instant),
    Column("extra_attempts", Integer, nullable=False),
)

class_attempts = Table(
    "class_attempts",
    metadata,
    # Without `ondelete`, this key keeps the attempt from being deleted for its age.
    Column("attempt_id", ForeignKey("attempts.id"), primary_key=True),
    Column("assignment_id", part_of("assignments"), nullable=False, index=True),
    # None in a preview.
    Column("member_id", part_of("members"), index=True),
)

# A member's work on a step at one moment, and its verdict.
marks = Table(
    "marks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment_id", part_of("assignments"), nullable=False),
    Column("member_id", part_of("members"), nullable=False),
    Column("attempt_id", ForeignKey("attempts.id"), index=True),
    Column("submission_id", ForeignKey("submissions.id"), index=True),
    Column("step", Integer, nullable=False),
    Column("work", String, nullable=False),
    Column("worked_at", Instant, nullable=False),
    Column("requested", Boolean, nullable=False),
    Column("opening", JSON, nullable=False),
    Column("answers", JSON, nullable=False),
    Column("status", String, nullable=False, index=True),
    Column("lesson_digest", ForeignKey("lessons.digest"), nullable=False),
    Column("verdict", JSON),
    Column("judged_at", Instant),
    Column("errors", Integer, nullable=False),
    Column("retry_at", Instant),
    Index("ix_marks_work", "assignment_id", "member_id", "step"),
    sqlite_autoincrement=True,
)

overrides = Table(
    "overrides",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment_id", part_of("assignments"), nullable=False, index=True),
    Column("member_id", part_of("members"), nullable=False),
    Column("score", Float),
    Column("reason", Text, nullable=False),
    Column("account_id", ForeignKey("accounts.id"), nullable=False),
    Column("created_at", Instant, nullable=False),
)

scores = Table(
    "scores",
    metadata,
    Column("assignment_id", part_of("assignments"), primary_key=True),
    Column("member_id", part_of("members"), primary_key=True),
    Column("score", Float, nullable=False),
    Column("max_score", Float, nullable=False),
    Column("changed_at", Instant, nullable=False),
)

regrades = Table(
    "regrades",
    metadata,
    Column("id", String, primary_key=True),
    Column("assignment_id", part_of("assignments"), nullable=False, index=True),
    Column("lesson_digest", ForeignKey("lessons.digest"), nullable=False),
    Column("account_id", ForeignKey("accounts.id"), nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("applied_at", Instant),
)

# What a regrade makes of a mark, beside what the mark said before.
remarks = Table(
    "remarks",
    metadata,
    Column("regrade_id", part_of("regrades"), primary_key=True),
    Column("mark_id", part_of("marks"), primary_key=True, index=True),
    Column("status", String, nullable=False, index=True),
    Column("verdict", JSON),
    Column("earlier", JSON),
)

meetings = Table(
    "meetings",
    metadata,
    Column("id", String, primary_key=True),
    Column("assignment_id", part_of("assignments"), nullable=False, index=True),
    Column("warm_at", Instant, nullable=False),
    Column("starts_at", Instant, nullable=False),
    Column("ends_at", Instant, nullable=False, index=True),
    Column("spares", Integer, nullable=False),
)

grading_jobs = Table(
    "grading_jobs",
    metadata,
    Column("id", String, primary_key=True),
    Column("account_id", part_of("accounts"), nullable=False, index=True),
    Column("lesson_digest", ForeignKey("lessons.digest"), nullable=False),
    # None until every submission is stored.
    Column("total", Integer),
    Column("created_at", Instant, nullable=False),
    Column("finished_at", Instant),
)

# Files to be graded, for a job or for an assignment.
submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("job_id", part_of("grading_jobs"), index=True),
    Column("assignment_id", part_of("assignments"), index=True),
    Column("member_id", part_of("members"), index=True),
    Column("name", String, nullable=False, index=True),
    Column("student", JSON, nullable=False),
    Column("late", Boolean, nullable=False),
    Column("digest", String, nullable=False),
    Column("received_at", Instant, nullable=False),
    Column("graded_at", Instant),
    Column("score", Float),
    Column("lesson_digest", ForeignKey("lessons.digest")),
    Column("files", JSON, nullable=False),
    Column("result", JSON),
    # The result that a regrade would put in its place.
    Column("proposal", JSON(none_as_null=True)),
    Index("ix_submissions_progress", "job_id", "graded_at", "score"),
    sqlite_autoincrement=True,
)

works = Table(
    "works",
    metadata,
    Column("submission_id", part_of("submissions"), primary_key=True),
    Column("document", LargeBinary, nullable=False),
)

# Instructors' own lessons: the version on offer, and the latest.
uploads = Table(
    "uploads",
    metadata,
    Column("id", String, primary_key=True),
    Column("account_id", part_of("accounts"), nullable=False, index=True),
    Column("title", String, nullable=False),
    Column("state", String, nullable=False),
    Column("uploaded_at", Instant, nullable=False),
    Column("lesson_digest", ForeignKey("lessons.digest")),
    Column("latest_digest", ForeignKey("lessons.digest")),
    Column("problems", JSON, nullable=False),
    Column("cases", JSON, nullable=False),
    Column("archive", LargeBinary),
    Column("latest_archive", LargeBinary),
)

# The grading queue.
tasks = Table(
    "tasks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", String, nullable=False, index=True),
    Column("submission_id", part_of("submissions"), index=True),
    Column("regrade_id", part_of("regrades"), index=True),
    Column("upload_id", part_of("uploads"), index=True),
    Column("turn", Integer, nullable=False, index=True),
    Column("claimed", Boolean, nullable=False),
    Column("errors", Integer, nullable=False),
    Column("retry_at", Instant),
    sqlite_autoincrement=True,
)

"""Grading jobs, hand-ins, uploaded lessons, and their queue."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _part_of(name: str, table: str, nullable: bool = True) -> sa.Column[str]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String, key, nullable=nullable, index=True)


def _lesson(name: str, nullable: bool = True) -> sa.Column[str]:
    return sa.Column(name, sa.String, sa.ForeignKey("lessons.digest"), nullable=nullable)


def upgrade() -> None:
    op.add_column(
        "assignments", sa.Column("hand_in", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "grading_jobs",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("account_id", "accounts", nullable=False),
        _lesson("lesson_digest", nullable=False),
        sa.Column("total", sa.Integer),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("finished_at", sa.DateTime),
    )
    op.create_table(
        "submissions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        _part_of("job_id", "grading_jobs"),
        _part_of("assignment_id", "assignments"),
        _part_of("member_id", "members"),
        sa.Column("name", sa.String, nullable=False, index=True),
        sa.Column("student", sa.JSON, nullable=False),
        sa.Column("late", sa.Boolean, nullable=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("received_at", sa.DateTime, nullable=False),
        sa.Column("graded_at", sa.DateTime),
        sa.Column("score", sa.Float),
        _lesson("lesson_digest"),
        sa.Column("files", sa.JSON, nullable=False),
        sa.Column("result", sa.JSON),
        sa.Column("proposal", sa.JSON),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_submissions_progress", "submissions", ["job_id", "graded_at", "score"])
    submission = "submissions.id"
    op.create_table(
        "works",
        sa.Column(
            "submission_id",
            sa.Integer,
            sa.ForeignKey(submission, ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "uploads",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("account_id", "accounts", nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("uploaded_at", sa.DateTime, nullable=False),
        _lesson("lesson_digest"),
        _lesson("latest_digest"),
        sa.Column("problems", sa.JSON, nullable=False),
        sa.Column("cases", sa.JSON, nullable=False),
        sa.Column("archive", sa.LargeBinary),
        sa.Column("latest_archive", sa.LargeBinary),
    )
    op.create_table(
        "tasks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String, nullable=False, index=True),
        sa.Column(
            "submission_id", sa.Integer, sa.ForeignKey(submission, ondelete="CASCADE"), index=True
        ),
        _part_of("regrade_id", "regrades"),
        _part_of("upload_id", "uploads"),
        sa.Column("turn", sa.Integer, nullable=False, index=True),
        sa.Column("claimed", sa.Boolean, nullable=False),
        sa.Column("errors", sa.Integer, nullable=False),
        sa.Column("retry_at", sa.DateTime),
        sqlite_autoincrement=True,
    )
    # SQLite takes a foreign key only as part of the column that is added.
    op.execute("ALTER TABLE marks ADD COLUMN submission_id INTEGER REFERENCES submissions (id)")
    op.create_index("ix_marks_submission_id", "marks", ["submission_id"])

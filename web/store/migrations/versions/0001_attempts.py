"""Attempts, with their lessons, verdicts and snapshots."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "lessons",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table(
        "attempts",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("token_hash", sa.String, nullable=False, index=True, unique=True),
        sa.Column("visitor_hash", sa.String, nullable=False, index=True),
        sa.Column("lesson_digest", sa.String, sa.ForeignKey("lessons.digest"), nullable=False),
        sa.Column("toolchain", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("slot", sa.Integer, index=True, unique=True),
        sa.Column("sandbox_id", sa.String, index=True, unique=True),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("opening", sa.JSON, nullable=False),
        sa.Column("answers", sa.JSON, nullable=False),
        sa.Column("verdict_id", sa.Integer),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
        sa.Column("max_expires_at", sa.DateTime, nullable=False),
        sa.Column("end_reason", sa.String),
        sa.Column("end_cause", sa.Text),
    )
    op.create_table(
        "verdicts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "attempt_id", sa.String, sa.ForeignKey("attempts.id"), nullable=False, index=True
        ),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("verdict", sa.JSON, nullable=False),
        sa.Column("requested", sa.Boolean, nullable=False),
        sa.Column("checked_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "snapshots",
        sa.Column("attempt_id", sa.String, sa.ForeignKey("attempts.id"), primary_key=True),
        sa.Column("role", sa.String, primary_key=True),
        sa.Column("manifest", sa.Text, nullable=False),
    )
    op.create_table(
        "contents",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "uses",
        sa.Column("attempt_id", sa.String, sa.ForeignKey("attempts.id"), primary_key=True),
        sa.Column("role", sa.String, primary_key=True),
        sa.Column(
            "digest", sa.String, sa.ForeignKey("contents.digest"), primary_key=True, index=True
        ),
    )

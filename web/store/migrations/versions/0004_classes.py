"""Accounts, classes and scores."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("username", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("password_hash", sa.String, nullable=False),
        sa.Column("disabled", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_accounts_username", "accounts", ["username"], unique=True)
    op.create_table(
        "classes",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("joinable", sa.Boolean, nullable=False),
        sa.Column("join_salt", sa.String, nullable=False),
        sa.Column("join_hash", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_classes_join_hash", "classes", ["join_hash"], unique=True)
    op.create_table(
        "assignments",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("class_id", sa.String, nullable=False),
        sa.Column("lesson_id", sa.String, nullable=False),
        sa.Column("lesson_digest", sa.String, nullable=False),
        sa.Column("opens_at", sa.DateTime),
        sa.Column("due_at", sa.DateTime),
        sa.Column("hints", sa.Boolean, nullable=False),
        sa.Column("solutions", sa.String, nullable=False),
        sa.Column("max_attempts", sa.Integer),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["lesson_digest"], ["lessons.digest"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_assignments_class_id", "assignments", ["class_id"])
    op.create_table(
        "credentials",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("hash", sa.String, nullable=False),
        sa.Column("account_id", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("expires_at", sa.DateTime),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_credentials_account_id", "credentials", ["account_id"])
    op.create_index("ix_credentials_hash", "credentials", ["hash"], unique=True)
    op.create_table(
        "invitations",
        sa.Column("hash", sa.String, nullable=False),
        sa.Column("purpose", sa.String, nullable=False),
        sa.Column("account_id", sa.String),
        sa.Column("class_id", sa.String),
        sa.Column("expires_at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("hash"),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("class_id", sa.String, nullable=False),
        sa.Column("origin", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("email", sa.String, nullable=False),
        sa.Column("login", sa.String, nullable=False),
        sa.Column("student_id", sa.String, nullable=False),
        sa.Column("canvas_id", sa.String, nullable=False),
        sa.Column("section", sa.String, nullable=False),
        sa.Column("link_salt", sa.String, nullable=False),
        sa.Column("dropped", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("entered_at", sa.DateTime),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_members_class_id", "members", ["class_id"])
    op.create_table(
        "staff",
        sa.Column("class_id", sa.String, nullable=False),
        sa.Column("account_id", sa.String, nullable=False),
        sa.Column("owner", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("class_id", "account_id"),
    )
    op.create_index("ix_staff_account_id", "staff", ["account_id"])
    op.create_table(
        "class_attempts",
        sa.Column("attempt_id", sa.String, nullable=False),
        sa.Column("assignment_id", sa.String, nullable=False),
        sa.Column("member_id", sa.String),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignments.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempts.id"]),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("attempt_id"),
    )
    op.create_index("ix_class_attempts_assignment_id", "class_attempts", ["assignment_id"])
    op.create_index("ix_class_attempts_member_id", "class_attempts", ["member_id"])
    op.create_table(
        "extensions",
        sa.Column("assignment_id", sa.String, nullable=False),
        sa.Column("member_id", sa.String, nullable=False),
        sa.Column("due_at", sa.DateTime),
        sa.Column("extra_attempts", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignments.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("assignment_id", "member_id"),
    )
    op.create_table(
        "marks",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("assignment_id", sa.String, nullable=False),
        sa.Column("member_id", sa.String, nullable=False),
        sa.Column("attempt_id", sa.String),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("work", sa.String, nullable=False),
        sa.Column("worked_at", sa.DateTime, nullable=False),
        sa.Column("requested", sa.Boolean, nullable=False),
        sa.Column("opening", sa.JSON, nullable=False),
        sa.Column("answers", sa.JSON, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("lesson_digest", sa.String, nullable=False),
        sa.Column("verdict", sa.JSON),
        sa.Column("judged_at", sa.DateTime),
        sa.Column("errors", sa.Integer, nullable=False),
        sa.Column("retry_at", sa.DateTime),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignments.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempts.id"]),
        sa.ForeignKeyConstraint(["lesson_digest"], ["lessons.digest"]),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_marks_attempt_id", "marks", ["attempt_id"])
    op.create_index("ix_marks_status", "marks", ["status"])
    op.create_index("ix_marks_work", "marks", ["assignment_id", "member_id", "step"])
    op.create_table(
        "member_keys",
        sa.Column("hash", sa.String, nullable=False),
        sa.Column("member_id", sa.String, nullable=False),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("hash", "member_id"),
    )
    op.create_index("ix_member_keys_member_id", "member_keys", ["member_id"])
    op.create_table(
        "overrides",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("assignment_id", sa.String, nullable=False),
        sa.Column("member_id", sa.String, nullable=False),
        sa.Column("score", sa.Float),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("account_id", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"]),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignments.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_overrides_assignment_id", "overrides", ["assignment_id"])
    op.create_table(
        "regrades",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("assignment_id", sa.String, nullable=False),
        sa.Column("lesson_digest", sa.String, nullable=False),
        sa.Column("account_id", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("applied_at", sa.DateTime),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"]),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignments.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["lesson_digest"], ["lessons.digest"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_regrades_assignment_id", "regrades", ["assignment_id"])
    op.create_table(
        "scores",
        sa.Column("assignment_id", sa.String, nullable=False),
        sa.Column("member_id", sa.String, nullable=False),
        sa.Column("score", sa.Float, nullable=False),
        sa.Column("max_score", sa.Float, nullable=False),
        sa.Column("changed_at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignments.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("assignment_id", "member_id"),
    )
    op.create_table(
        "remarks",
        sa.Column("regrade_id", sa.String, nullable=False),
        sa.Column("mark_id", sa.Integer, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("verdict", sa.JSON),
        sa.Column("earlier", sa.JSON),
        sa.ForeignKeyConstraint(["mark_id"], ["marks.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["regrade_id"], ["regrades.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("regrade_id", "mark_id"),
    )
    op.create_index("ix_remarks_mark_id", "remarks", ["mark_id"])
    op.create_index("ix_remarks_status", "remarks", ["status"])

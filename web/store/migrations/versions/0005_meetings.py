"""A class's schedule, and when an attempt's sitting began."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("claimed_at", sa.DateTime))
    op.create_table(
        "meetings",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column(
            "assignment_id",
            sa.String,
            sa.ForeignKey("assignments.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("warm_at", sa.DateTime, nullable=False),
        sa.Column("starts_at", sa.DateTime, nullable=False),
        sa.Column("ends_at", sa.DateTime, nullable=False, index=True),
        sa.Column("spares", sa.Integer, nullable=False),
    )

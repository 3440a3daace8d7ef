"""The warm pool, and where a passed step's work ended."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "spares",
        sa.Column("sandbox_id", sa.String, primary_key=True),
        sa.Column("lesson_digest", sa.String, nullable=False),
    )
    op.add_column("attempts", sa.Column("handover", sa.JSON))

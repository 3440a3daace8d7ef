"""LTI: platforms, their courses, learners and links, and the scores that go back."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _part_of(name: str, target: str, *, key: bool = False, index: bool = False) -> sa.Column[str]:
    parent = sa.ForeignKey(target, ondelete="CASCADE")
    return sa.Column(name, sa.String, parent, nullable=False, primary_key=key, index=index)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "lti_platforms",
        sa.Column("id", sa.String, primary_key=True),
        *_texts("name", "issuer", "client_id"),
        sa.Column("deployments", sa.JSON, nullable=False),
        *_texts("auth_url", "token_url", "keys_url", "audience", "address"),
        sa.Index("ix_lti_platforms_client", "issuer", "client_id", unique=True),
    )
    op.create_table(
        "lti_launches",
        sa.Column("state", sa.String, primary_key=True),
        sa.Column("ticket_hash", sa.String, index=True),
        _part_of("platform_id", "lti_platforms.id"),
        sa.Column("claims", sa.JSON, nullable=False),
        sa.Column("reply", sa.Text),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
    op.create_table(
        "lti_courses",
        _part_of("class_id", "classes.id", key=True),
        _part_of("platform_id", "lti_platforms.id"),
        *_texts("deployment_id", "context_id", "title"),
        sa.Index(
            "ix_lti_courses_context", "platform_id", "deployment_id", "context_id", unique=True
        ),
    )
    op.create_table(
        "lti_learners",
        _part_of("member_id", "members.id", key=True),
        _part_of("class_id", "classes.id"),
        *_texts("issuer", "subject"),
        sa.Index("ix_lti_learners_subject", "class_id", "issuer", "subject", unique=True),
    )
    op.create_table(
        "lti_links",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("class_id", "lti_courses.class_id"),
        _part_of("assignment_id", "assignments.id", index=True),
        *_texts("resource_id", "title"),
        sa.Column("line_item", sa.String),
        sa.Index("ix_lti_links_resource", "class_id", "resource_id", unique=True),
    )
    op.create_table(
        "lti_passbacks",
        _part_of("link_id", "lti_links.id", key=True),
        _part_of("member_id", "members.id", key=True, index=True),
        sa.Column("look_at", sa.DateTime, index=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("score", sa.Float),
        sa.Column("max_score", sa.Float),
        sa.Column("progress", sa.String),
        sa.Column("errors", sa.Integer, nullable=False),
        sa.Column("problem", sa.Text),
    )

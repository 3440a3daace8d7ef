"""The tables of LTI. A change here needs a migration in migrations/versions/."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Float,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    case,
    literal,
    select,
    update,
)

from web.store.tables import Instant
from web.store.teaching import metadata as metadata
from web.store.teaching import part_of

platforms = Table(
    "lti_platforms",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("issuer", String, nullable=False),
    Column("client_id", String, nullable=False),
    Column("deployments", JSON, nullable=False),
    Column("auth_url", String, nullable=False),
    Column("token_url", String, nullable=False),
    Column("keys_url", String, nullable=False),
    Column("audience", String, nullable=False),
    Column("address", String, nullable=False),
    Index("ix_lti_platforms_client", "issuer", "client_id", unique=True),
)

# A row outlives its state's validity, which is what makes a state and its nonce work once.
launches = Table(
    "lti_launches",
    metadata,
    Column("state", String, primary_key=True),
    Column("ticket_hash", String, index=True),
    Column("platform_id", part_of("lti_platforms"), nullable=False),
    Column("claims", JSON, nullable=False),
    Column("reply", Text),
    Column("expires_at", Instant, nullable=False, index=True),
)

courses = Table(
    "lti_courses",
    metadata,
    Column("class_id", part_of("classes"), primary_key=True),
    Column("platform_id", part_of("lti_platforms"), nullable=False),
    Column("deployment_id", String, nullable=False),
    Column("context_id", String, nullable=False),
    Column("title", String, nullable=False),
    Index("ix_lti_courses_context", "platform_id", "deployment_id", "context_id", unique=True),
)

learners = Table(
    "lti_learners",
    metadata,
    Column("member_id", part_of("members"), primary_key=True),
    Column("class_id", part_of("classes"), nullable=False),
    Column("issuer", String, nullable=False),
    Column("subject", String, nullable=False),
    Index("ix_lti_learners_subject", "class_id", "issuer", "subject", unique=True),
)

# A course's links to assignments.
links = Table(
    "lti_links",
    metadata,
    Column("id", String, primary_key=True),
    Column("class_id", ForeignKey("lti_courses.class_id", ondelete="CASCADE"), nullable=False),
    Column("resource_id", String, nullable=False),
    Column("assignment_id", part_of("assignments"), nullable=False, index=True),
    Column("title", String, nullable=False),
    Column("line_item", String),
    Index("ix_lti_links_resource", "class_id", "resource_id", unique=True),
)

# What a gradebook was last told. The score to tell it is worked out when `look_at` comes.
passbacks = Table(
    "lti_passbacks",
    metadata,
    Column("link_id", part_of("lti_links"), primary_key=True),
    Column("member_id", part_of("members"), primary_key=True, index=True),
    Column("look_at", Instant, index=True),
    Column("version", Integer, nullable=False),
    Column("score", Float),
    Column("max_score", Float),
    Column("progress", String),
    Column("errors", Integer, nullable=False),
    Column("problem", Text),
)


def stir(db: Connection, assignment_id: str, member_id: str | None = None) -> None:
    """Have these scores looked at again. One that is being retried keeps to its back-off."""
    own = passbacks.c.link_id.in_(select(links.c.id).filter_by(assignment_id=assignment_id))
    rows = update(passbacks).where(own)
    now = literal(datetime.now(UTC), Instant)
    db.execute(
        (rows.filter_by(member_id=member_id) if member_id else rows).values(
            version=passbacks.c.version + 1,
            look_at=case((passbacks.c.errors == 0, now), else_=passbacks.c.look_at),
        )
    )

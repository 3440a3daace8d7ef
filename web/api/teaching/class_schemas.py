"""The bodies of the routes for classes, members and assignments."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AwareDatetime, ConfigDict, Field, StringConstraints

from web.accounts.fields import Name
from web.api.schemas import Schema
from web.api.teaching.account_schemas import Secret
from web.classes.records import Origin, Solutions

Moment = Annotated[
    AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
Detail = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


class Request(Schema):
    """A misspelt rule must not be taken for one that was left out."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class NewClass(Request):
    title: Name


class ClassChange(Request):
    title: Name | None = None
    joinable: bool | None = None


class ClassSummary(Schema):
    id: str
    title: str
    owner: bool
    """False where the caller assists."""
    member_count: int
    assignment_count: int
    created_at: datetime


class StaffView(Schema):
    id: str
    username: str
    name: str
    owner: bool


class ClassView(ClassSummary):
    join_url: str | None
    """None while joining is off."""
    staff: list[StaffView]


class NewMember(Request):
    name: Name
    email: Detail = ""
    login: Detail = ""
    student_id: Detail = ""
    section: Detail = ""


class MemberChange(Request):
    name: Name | None = None
    email: Detail | None = None
    login: Detail | None = None
    student_id: Detail | None = None
    section: Detail | None = None
    dropped: bool | None = None


class MemberView(Schema):
    id: str
    name: str
    email: str
    login: str
    student_id: str
    section: str
    origin: Origin
    dropped: bool
    entered_at: datetime | None
    """When they first opened their link."""


class RosterReport(Schema):
    added: list[MemberView]
    updated: list[MemberView]
    unchanged: int
    absent: list[MemberView]
    """Members whom the file does not list. They stay in the class."""


class Rules(Request):
    """In a PATCH, what is left out stays as it is."""

    opens_at: Moment | None = None
    due_at: Moment | None = None
    hints: bool = True
    solutions: Solutions = "never"
    """When a student may see a step's solution, or skip the step."""
    max_attempts: int | None = Field(None, ge=1, le=1000)
    hand_in: bool = False
    """Score files that are handed in, and not work in the lab. `max_attempts` then counts those."""


class NewAssignment(Rules):
    lesson: str = Field(max_length=200)


class StepOutline(Schema):
    id: str
    title: str
    points: float
    """0 for a step that is not scored."""
    hidden: bool
    """Whether it has hidden checks."""


class ExtensionTerms(Request):
    due_at: Moment | None = None
    extra_attempts: int = Field(0, ge=0, le=1000)


class ExtensionView(ExtensionTerms):
    member_id: str


class AssignmentView(Rules):
    id: str
    lesson_id: str
    title: str
    max_score: float
    steps: list[StepOutline]
    extensions: list[ExtensionView]
    public: bool
    """Anyone can also practise the lesson, with its hints."""
    outdated: bool
    """The lesson has been edited since, so the assignment can be mended."""


class Joining(Secret):
    name: Name


class ClassTitle(Schema):
    id: str
    title: str
    joined: bool
    """Whether this browser is in the class already."""

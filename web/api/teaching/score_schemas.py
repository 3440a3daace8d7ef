"""The bodies of the routes for scores and regrades, and of a member's own."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from web.api.schemas import AttemptSummary, CheckResult, Schema
from web.api.teaching.class_schemas import Request
from web.classes.marks import Status
from web.classes.records import Solutions
from web.classes.scores import StepStatus


class StepScore(Schema):
    id: str
    status: StepStatus | Literal["withheld"]
    """A student sees `withheld` on a step with hidden checks, until the due time."""
    score: float
    max_score: float
    passed_at: datetime | None


class NewOverride(Request):
    score: float | None = Field(ge=0, le=1e6, allow_inf_nan=False)
    """None lifts the override."""
    reason: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class OverrideView(Schema):
    score: float | None
    reason: str
    by: str
    created_at: datetime


class ScoreView(Schema):
    member_id: str
    name: str
    score: float
    """The override, or else what was `earned`."""
    earned: float
    max_score: float
    due_at: datetime | None
    """With the member's extension."""
    attempt_count: int
    override: OverrideView | None
    steps: list[StepScore]
    """The scored ones."""


class MarkView(Schema):
    id: int
    attempt_id: str | None
    submission_id: int | None
    step_id: str
    worked_at: datetime
    judged_at: datetime | None
    status: Status
    counted: bool
    """Whether this is the work that earned the step's points."""
    checks: list[CheckResult]


class ScoreDetail(ScoreView):
    attempts: list[AttemptSummary]
    marks: list[MarkView]
    overrides: list[OverrideView]


class NewRegrade(Request):
    steps: list[str] | None = Field(None, max_length=1000)
    """Step ids. By default, all work that was judged by checks which have since been mended."""


class ScoreChange(Schema):
    member_id: str
    name: str
    before: float
    after: float
    gained: list[str]
    lost: list[str]
    """Step ids."""
    overridden: bool
    """An override stays, so the final score does not move."""


class MendPreview(Schema):
    version: str
    """Names the edited lesson, for `Mend`."""
    max_score: float
    changes: list[ScoreChange]
    """What its `points` do to the scores, before any work is checked again."""


class Mend(Request):
    version: str | None = Field(None, max_length=100)
    """From the preview. It is needed if that has changes."""


class RegradeView(Schema):
    id: str
    state: Literal["running", "ready", "applied", "stale"]
    """`stale`: the lesson was mended again since."""
    done: int
    total: int
    inconclusive: int
    """Work that could not be judged again. Its verdict stands."""
    changes: list[ScoreChange]
    """Empty unless `ready`, and in the answer to `apply`."""
    created_at: datetime


class MyStep(StepScore):
    title: str
    checks: list[CheckResult]
    """What its hidden checks found, once the due time has passed."""


class MyAssignment(Schema):
    id: str
    title: str
    summary: str
    minutes: int | None
    open: bool
    """Until it opens, there is only its title, and no steps."""
    opens_at: datetime | None
    due_at: datetime | None
    extended: bool
    hints: bool
    solutions: Solutions
    hand_in: bool
    attempts_left: int | None
    attempts: list[AttemptSummary]
    """Newest first."""
    score: float
    """Without the steps that are withheld."""
    max_score: float
    withheld: float
    """The points of those steps."""
    overridden: bool
    steps: list[MyStep]


class MyClass(Schema):
    id: str
    title: str
    name: str
    """The member's."""
    personal_url: str
    """Opens the same work in another browser."""
    assignments: list[MyAssignment]

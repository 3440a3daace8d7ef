"""The bodies of the HTTP API and the control frames of its sockets; see docs/api.md."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from checker.verdicts import Verdict
from web.states import Activity, EndReason, Phase, State

Html = str
"""Sanitised HTML. Every other string is plain text."""


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True)


class Problem(Schema):
    detail: str


class LessonSummary(Schema):
    id: str
    title: str
    summary: str
    language: str
    """That of `title`, and of all the lesson's text that does not name another."""
    summary_language: str
    languages: list[str]
    """All that it comes in, the original first."""
    model_written: bool
    """Whether this is a translation that a language model wrote."""
    minutes: int | None
    step_count: int
    engine: str


class LessonDetail(LessonSummary):
    introduction_html: Html
    step_titles: list[str]
    step_languages: list[str]
    aws: bool
    yandex: bool
    docker: bool
    """Its sandbox has a Docker daemon, whose containers a new sandbox does not get."""


class NewAttempt(Schema):
    lesson: str = Field(max_length=200)


class Words(Schema):
    text: str
    language: str


class CheckResult(Schema):
    verdict: Verdict
    message: str
    advice: Words | None
    """The author's own words, with which `message` starts."""


class StepResult(Schema):
    verdict: Verdict
    step: int
    step_id: str
    checks: list[CheckResult]
    note: str | None
    """Set when the step passed because the student had run ahead, or without its hidden checks."""
    dead_end: str | None
    """Why no edit can undo this failure, so that the step has to be restarted."""
    requested: bool
    """False for a check that ran by itself."""
    checked_at: datetime


class Question(Schema):
    question_html: Html
    options_html: list[Html]
    """Empty when the student types the answer."""
    multiple: bool
    """Whether several options may be chosen."""
    chosen: list[int]
    text: str
    """What the student typed, for a question without options."""


class SolutionPart(Schema):
    kind: Literal["action", "file", "run", "answer"]
    name: str
    """The label of a button to press, or the path of a file to write."""
    html: Html


class StepContent(Schema):
    text_html: Html
    hints_html: list[Html]
    """Those that the student has asked for."""
    hint_count: int
    solution: list[SolutionPart] | None
    """None until the student has asked for it."""
    success_html: Html | None
    """None until the step is passed."""
    questions: list[Question]
    actions: list[str]
    """The labels of the step's buttons."""
    action_languages: list[str]
    checked: bool
    """False for a step that is only for reading, which is passed as it opens."""


class StepView(Schema):
    id: str
    title: str
    status: Literal["passed", "skipped", "open", "locked"]
    content: StepContent | None
    """None while the step is locked."""


class Ending(Schema):
    reason: EndReason
    message: str


class Backup(Schema):
    id: int
    step: int
    reason: Literal["skip", "restore"]
    made_at: datetime


class AttemptSummary(Schema):
    id: str
    lesson_id: str
    lesson_title: str
    state: State
    step: int
    step_id: str
    step_count: int
    finished: bool
    """Whether the last step is passed or skipped."""
    created_at: datetime
    expires_at: datetime


class ListedAttempt(AttemptSummary):
    skipped: int
    """How many of its steps."""


class AttemptView(AttemptSummary):
    lesson: LessonDetail
    workdir: str
    """Absolute, such as `/home/student/lab`."""
    phase: Phase | None
    """What a starting attempt is waiting for."""
    place: int | None
    """That of a queued attempt in the queue of starts, where 1 is next."""
    terminal: bool
    """Whether a terminal can be opened."""
    activity: Activity | None
    checking: bool
    steps: list[StepView]
    result: StepResult | None
    """The latest verdict on the open step."""
    offers: list[Literal["hint", "solution", "skip"]]
    """The help that can be asked for on the open step."""
    backups: list[Backup]
    """The student's files from before each skip or restart of a step."""
    memory_kills: int
    """How many programs this sandbox has lost for lack of memory."""
    keep_seconds: float | None
    """How long after `expires_at` the attempt is deleted. None if it is kept for good."""
    recap_html: Html | None
    ended: Ending | None
    seconds_left: float
    """Until `expires_at`, so that a countdown needs no trust in the visitor's clock."""
    idle_seconds: float
    max_expires_at: datetime
    """The cap, past which no activity moves `expires_at`."""
    watchers: list[str]
    """The names of the staff who are looking at its terminals."""


class CreatedAttempt(AttemptView):
    token: str


class AtStep(Schema):
    """Names the step that the client has on screen, so that a stale tab changes nothing."""

    step: int | None = None


class Answer(AtStep):
    chosen: list[Annotated[int, Field(ge=0)]] = Field([], max_length=100)
    text: str = Field("", max_length=1000)
    """For a question without options."""


class FileInfo(Schema):
    path: str
    """Relative to the workdir."""
    size: int
    modified_at: datetime
    version: str
    """Its ETag, without the quotes."""


class FileList(Schema):
    files: list[FileInfo]
    folders: list[str]
    skipped: list[str]
    """Paths, relative to the home folder, that are too large to be stored."""


class Resize(Schema):
    type: Literal["resize"]
    columns: int = Field(ge=1, le=1000)
    rows: int = Field(ge=1, le=1000)


class Ack(Schema):
    type: Literal["ack"]
    bytes: int = Field(ge=0)
    """How many bytes the client has drawn since its last ack."""


class Ping(Schema):
    type: Literal["ping"] = "ping"


class Replayed(Schema):
    type: Literal["replayed"] = "replayed"


class ShellExit(Schema):
    type: Literal["exit"] = "exit"
    exit_code: int


class Update(Schema):
    type: Literal["attempt"] = "attempt"
    attempt: AttemptView


class Rejected(Problem):
    type: Literal["error"] = "error"


ClientControl = Annotated[Resize | Ack | Ping, Field(discriminator="type")]

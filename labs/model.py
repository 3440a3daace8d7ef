"""A lesson: self-contained, frozen, and the same after a round trip through JSON."""

import hashlib
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from labs import limits
from labs.attachments import Article, Image, Translation
from labs.check_syntax import CallName
from labs.checks import Check, QuizCheck, leaves
from labs.fields import (
    Duration,
    Id,
    InnerPath,
    Language,
    Line,
    Many,
    Part,
    Seconds,
    Size,
    problem_at,
)
from labs.files import Files, Prose, Script

Count = Annotated[int, Field(ge=0)]
Points = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Shortcut = Literal["solution", "skip"]
Title = Annotated[Prose, Field(min_length=1)]


class SandboxNeeds(Part):
    """What the lesson's sandbox holds."""

    engines: Annotated[Many[Line], Field(min_length=1)] = Field(("terraform 1.9",), alias="engine")
    """Such as `terraform 1.9` or `opentofu 1.11`. The first is the lesson's own."""
    providers: Many[Line] = ("aws 5",)
    localstack: Line = "4.14"
    """Or `none`, for a lesson that has no use for AWS."""
    docker: bool = False
    """A Docker daemon of the student's own. There is then no AWS, unless the lesson asks for it."""
    yandex: bool = False
    """The Yandex Cloud simulator, with its provider, in the place of AWS."""
    services: Many[Line] = ()
    """Warmed before the student arrives. The rest start on first use."""
    memory: Size = 1024**3
    """For the workspace, and likewise for the cloud."""
    idle_ttl: Duration | None = None
    """How long the sandbox may stand idle. Unset, it is the server's default."""
    workdir: InnerPath = "lab"
    """The folder under the home folder where the student starts."""

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        if isinstance(written, dict) and "engine" not in written:
            return {"engine" if key == "engines" else key: item for key, item in written.items()}
        return written

    @model_validator(mode="after")
    def _aws_only_if_asked(self) -> Self:
        given = self.model_fields_set
        listed = "providers" in given and any(
            name.lower().startswith("aws") for name in self.providers
        )
        asked = "localstack" in given and self.localstack.lower() != "none"
        if self.yandex and (self.docker or listed or self.services or asked):
            raise problem_at(
                "yandex", "The simulator goes with neither AWS nor Docker. Remove it, or them."
            )
        if (self.docker or self.yandex) and not (listed or self.services or "localstack" in given):
            object.__setattr__(self, "localstack", "none")
        if self.localstack.lower() == "none":
            if listed or self.services:
                raise problem_at(
                    "localstack",
                    "The AWS provider and 'services' need LocalStack. Remove 'none', or them.",
                )
            if "providers" not in given:
                object.__setattr__(self, "providers", ())
        return self


class Fault(Part):
    """A way in which the cloud misbehaves, until an action clears it."""

    kind: Literal["quota", "throttling", "expired_credentials", "conflict", "delay"]
    call: CallName = "*"
    """`service.Operation`, in which `*` matches anything."""
    limit: Count | None = None
    """For a quota: how many live objects are allowed."""
    after: Count = 0
    """How many matching calls succeed before the fault begins."""
    times: Annotated[int, Field(gt=0)] | None = None
    """How many calls it strikes."""
    seconds: Seconds | None = None
    """For a delay."""

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        for kind, key in ("quota", "limit"), ("delay", "seconds"):
            if self.kind == kind and getattr(self, key) is None:
                raise ValueError(f"A {kind} fault needs '{key}'. Add it.")
            if self.kind != kind and getattr(self, key) is not None:
                raise problem_at(key, f"Only a {kind} fault takes '{key}'. Remove it.")
        return self


class Action(Part):
    """A button that changes the world around the student."""

    label: Line
    run: Script | None = None
    clear_faults: bool = False

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if not self.run and not self.clear_faults:
            raise ValueError("This action does nothing. Add 'run' or 'clear_faults: true'.")
        return self


class Solution(Part):
    """What a student does: `before` is run, `actions` pressed, `files` written, `run` run."""

    before: Script | None = None
    """For what must come ahead of a button, such as a plan that the button makes stale."""
    actions: Many[Line] = ()
    """The labels of the step's buttons to press."""
    files: Files = {}
    run: Script | None = None
    answer: Many[Many[Line]] = ()
    """The answer to the step's quiz, or a list with one answer for each quiz."""

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        return {"run": written} if isinstance(written, str) else written


class Alternative(Solution):
    """Another right answer."""

    name: Line | None = None


class Mistake(Alternative):
    """A wrong answer."""

    says: Many[Line] = ()
    """Text that the failure must hold."""


class Step(Part):
    id: Id
    """By default `step-1`, `step-2` and so on."""
    title: Title
    text: Prose
    hints: Many[Prose] = ()
    allow: Many[Shortcut] | None = None
    """Takes the place of the lesson's `allow`."""
    success: Prose | None = None
    points: Points = 1.0
    requires: Many[Id] = ()
    """In grading, earlier steps that must pass for this one to score."""
    setup: Script | None = None
    """Runs once, before the text appears. It never counts as the student's."""
    faults: Many[Fault] = ()
    actions: Many[Action] = ()
    checks: Many[Check] = ()
    """All must hold. A step with none is for reading."""
    overtaken: Many[Check] = ()
    """For a student who ran ahead: if all of these hold, the step passes with a note."""
    solution: Solution | None = None
    alternatives: Many[Alternative] = ()
    mistakes: Many[Mistake] = ()

    @property
    def scored(self) -> bool:
        return bool(self.checks) and self.points > 0

    @property
    def quizzes(self) -> list[QuizCheck]:
        return [check for check in leaves(self.checks) if isinstance(check, QuizCheck)]

    def answers_of(self, solution: Solution) -> list[tuple[str, ...]]:
        """What `solution` answers to each of `quizzes`, as far as it answers."""
        if len(self.quizzes) == 1 and solution.answer:
            return [tuple(text for answer in solution.answer for text in answer)]
        return list(solution.answer)


class Sample(Part):
    """A submission whose score `planlab test` confirms."""

    name: Line | None = None
    files: Files
    score: Points
    says: Many[Line] = ()
    """Text that its report must hold."""


class Submission(Part):
    """How `planlab grade` treats a folder of files."""

    run: Script = "terraform init && terraform apply -auto-approve"
    steps: Many[Id] = ()
    """The steps that are scored. By default, the last that has checks and points."""
    keep: Many[InnerPath] = ()
    """Paths where the author's file wins."""
    timeout: Annotated[Duration, Field(le=3600)] = 180.0
    """For `run`. Time that is lost to a busy machine does not count."""
    samples: Many[Sample] = ()


ATTACHED = {
    "images": "Show an image in the prose, as ![What it shows](images/NAME.png).",
    "articles": "Link to articles/NAME.md in the prose, as [text](article:NAME).",
    "translations": "Put a translation beside this file, named like lesson.ru.yaml.",
}
"""The keys of a Lesson that the loader fills, and what an author does in their place."""


class Lesson(Part):
    id: Id
    """The folder's name."""
    format: Annotated[int, Field(ge=1, le=1)] = 1
    title: Title
    summary: Prose = ""
    """A sentence for the catalogue."""
    visibility: Literal["public", "class"] = "public"
    """With `class`, only instructors and the classes that it is assigned to can see the lesson."""
    language: Language = "en"
    minutes: Annotated[int, Field(gt=0)] | None = None
    introduction: Prose | None = None
    """Shown before the first step."""
    recap: Prose | None = None
    """Shown after the last step."""
    commands: dict[Line, Prose] = {}
    """For the closing summary: each command that the lesson taught, and what it does."""
    concepts: dict[Line, Prose] = {}
    """For the closing summary: each term that the lesson taught, and what it means."""
    allow: Many[Shortcut] = ()
    """Whether a student may see a step's `solution`, and `skip` a step by having it played."""
    sandbox: SandboxNeeds = Field(default_factory=SandboxNeeds)
    files: Files = {}
    setup: Script | None = None
    """Runs once, after `files` are written. It never counts as the student's."""
    steps: Annotated[tuple[Step, ...], Field(min_length=1, max_length=limits.STEPS)]
    submission: Submission | None = None
    images: dict[str, Image] = {}
    """By the path that the prose gives."""
    articles: dict[str, tuple[Article, ...]] = {}
    """Each that the prose leads to, by id: the original, then its translations."""
    translations: dict[str, Translation] = {}
    """By language."""

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        if not isinstance(written, dict) or not isinstance(written.get("steps"), list):
            return written
        steps = [
            {"id": f"step-{number}"} | step if isinstance(step, dict) else step
            for number, step in enumerate(written["steps"], 1)
        ]
        return written | {"steps": steps}

    def allowed(self, index: int) -> tuple[Shortcut, ...]:
        step = self.steps[index]
        if not (step.checks and step.solution):
            return ()
        return self.allow if step.allow is None else step.allow

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()

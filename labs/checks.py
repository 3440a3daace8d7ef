"""The kinds of check, as a lesson states them. `labs.filling.fill_check` puts in their values."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from labs.check_syntax import CallName, Command, Diagnostics, ErrorCode, tagged
from labs.errors import suggestion
from labs.fields import (
    Address,
    Expect,
    Expected,
    ExpectedNumber,
    Line,
    Many,
    Part,
    Remember,
    Seconds,
    Words,
    problem_at,
    shaped,
)
from labs.files import Files, Prose, Script
from labs.plans import Change, Drift, Totals

_DOCKER_OBJECTS = ("container", "image", "network", "volume")


class BaseCheck(Part):
    shorthand: ClassVar[str | None] = None
    """The key that a lone value stands for, as in `ran: plan`."""

    message: Prose | None = None
    """Shown when the check fails."""
    dir: str | None = None
    """The folder to check, relative to the workdir."""
    hidden: bool = False
    """A failure gives no details."""

    def _needs_one_of(self, *keys: str) -> Self:
        if all(getattr(self, key) in (None, (), {}) for key in keys):
            raise ValueError(f"This check asks for nothing. Add {' or '.join(keys)}.")
        return self

    def _excludes(self, key: str, *others: str) -> Self:
        for other in others:
            if getattr(self, key) and getattr(self, other) not in (None, (), {}, False):
                raise problem_at(other, f"'{other}' can't hold with '{key}'. Remove one of them.")
        return self


class StateCheck(BaseCheck):
    """A resource in the engine's state."""

    shorthand = "resource"
    kind: Literal["state"] = "state"
    resource: Address
    expect: Expect = {}
    absent: bool = False
    count: ExpectedNumber = None
    """How many instances satisfy the check."""
    every: bool = False
    tainted: bool | None = None
    refresh: bool = True
    """Confirm the state against the cloud before passing."""
    remember: Remember = {}

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        return self._excludes("absent", "count", "every", "remember")


class PlanCheck(BaseCheck):
    """A fresh plan, or a saved one."""

    kind: Literal["plan"] = "plan"
    file: str | None = None
    """A saved plan to read."""
    args: Words = ()
    exit_code: ExpectedNumber = None
    changes: dict[Address, Change] = {}
    only: bool = False
    """No other resource changes."""
    totals: Totals = {}
    after: dict[Address, Expect] = {}
    forces_replacement: dict[Address, Many[str]] = {}
    unknown: dict[Address, Many[str]] = {}
    """Attributes that are known only after apply."""
    drift: Drift | None = None
    stale: bool | None = None
    error: Diagnostics = None

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.stale is not None and not self.file:
            raise problem_at("stale", "Only a saved plan can be stale. Name it with 'file'.")
        return self._excludes("file", "args")._excludes("error", "changes", "after", "totals")


class CloudCheck(BaseCheck):
    """The answer to a read-only AWS call."""

    shorthand = "call"
    kind: Literal["cloud"] = "cloud"
    call: CallName
    parameters: dict[str, JsonValue] = Field({}, alias="with")
    region: str | None = None
    expect: Expect = {}
    error: ErrorCode = None
    """The AWS error code that the call must fail with."""
    remember: Remember = {}

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        return self._excludes("error", "expect", "remember")

    @property
    def service(self) -> str:
        return self.call.partition(".")[0]

    @property
    def operation(self) -> str:
        return self.call.partition(".")[2]


class CallPattern(Part):
    call: CallName
    """`service.Operation`, in which `*` matches anything."""
    parameters: Expect = Field({}, alias="with")
    error: ErrorCode = None
    """The AWS error code that the call failed with."""

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        if isinstance(written, dict) and len(written) == 1 and "." in next(iter(written)):
            [(call, parameters)] = written.items()
            return {"call": call, "with": parameters}
        return {"call": written} if isinstance(written, str) else written


class CallsCheck(BaseCheck):
    """The student's AWS calls since the step opened."""

    shorthand = "made"
    kind: Literal["calls"] = "calls"
    made: Many[CallPattern] = ()
    not_made: Many[CallPattern] = ()
    in_order: bool = False
    """The first call that fits each of `made` came before the first that fits the next."""

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        return self._needs_one_of("made", "not_made")


class RanCheck(BaseCheck):
    """The student's engine commands since the step opened."""

    shorthand = "command"
    kind: Literal["ran"] = "ran"
    command: Command
    """The subcommand, then arguments in any order."""
    exit_code: ExpectedNumber = None
    error: Diagnostics = None


class OutputCheck(BaseCheck):
    """The state's outputs, by name."""

    kind: Literal["output"] = "output"
    expect: Expect = {}
    remember: Remember = {}

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        return self._needs_one_of("expect", "remember")


class ConfigCheck(BaseCheck):
    """The parsed configuration, in the shape of `.tf.json`."""

    kind: Literal["config"] = "config"
    expect: Annotated[Expect, Field(min_length=1)]


class ValidateCheck(BaseCheck):
    """The engine finds the configuration valid."""

    kind: Literal["validate"] = "validate"


class FmtCheck(BaseCheck):
    """The engine finds the files well formatted."""

    kind: Literal["fmt"] = "fmt"


class FileCheck(BaseCheck):
    """A file in the workspace."""

    shorthand = "path"
    kind: Literal["file"] = "file"
    path: Line
    content: Expected = None
    absent: bool = False

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        return self._excludes("absent", "content")


class GitCheck(BaseCheck):
    """The Git repository that the folder is in."""

    shorthand = "committed"
    kind: Literal["git"] = "git"
    committed: Many[Line] = ()
    """Files or folders that are in the last commit, and unchanged since."""
    ignored: Many[Line] = ()
    """Files or folders that are not in it, and that `git add` would pass over."""

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        return self._needs_one_of("committed", "ignored")


class HttpCheck(BaseCheck):
    """A request to the sandbox's loopback."""

    shorthand = "url"
    kind: Literal["http"] = "http"
    url: Annotated[
        str, shaped(r"(https?://|\{\{).+", "Write it like http://localhost:4566/site/index.html.")
    ]
    status: ExpectedNumber = 200
    body: Expected = None


class DockerCheck(BaseCheck):
    """What `docker inspect` says of one container, image, network or volume, by name or id."""

    shorthand = "container"
    kind: Literal["docker"] = "docker"
    container: Line | None = None
    image: Line | None = None
    network: Line | None = None
    volume: Line | None = None
    expect: Expect = {}
    absent: bool = False
    remember: Remember = {}

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        self._needs_one_of(*_DOCKER_OBJECTS)._excludes("absent", "expect", "remember")
        kind, _ = self.subject
        return self._excludes(kind, *(other for other in _DOCKER_OBJECTS if other != kind))

    @property
    def subject(self) -> tuple[str, str]:
        """The kind of object, and its name."""
        return next((kind, name) for kind in _DOCKER_OBJECTS if (name := getattr(self, kind)))


class ScriptCheck(BaseCheck):
    """A command, run on a copy of the student's files."""

    shorthand = "run"
    kind: Literal["script"] = "script"
    run: Script
    files: Files = {}
    exit_code: ExpectedNumber = 0
    stdout: Expected = None
    timeout: Seconds = 60.0


class QuizCheck(BaseCheck):
    """A question for the student."""

    kind: Literal["quiz"] = "quiz"
    question: Prose
    options: tuple[Line, ...] = ()
    """With none, the student types the answer."""
    answer: Annotated[Many[Line], Field(min_length=1)]
    """The text of each option that must be chosen. With no options, each accepted answer."""

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if len(set(self.options)) != len(self.options) or len(self.options) == 1:
            raise problem_at("options", "A quiz needs two or more options, all different.")
        for answer in self.answer:
            if self.options and answer not in self.options:
                fix = suggestion(answer, self.options)
                raise problem_at("answer", f"'{answer}' is not the text of an option. {fix}")
        return self


class AnyCheck(BaseCheck):
    """Holds when one of its checks does."""

    shorthand = "checks"
    kind: Literal["any"] = "any"
    checks: Annotated[Many["Check"], Field(min_length=1)]


class AllCheck(BaseCheck):
    """Holds when all of its checks do."""

    shorthand = "checks"
    kind: Literal["all"] = "all"
    checks: Annotated[Many["Check"], Field(min_length=1)]


Leaf = (
    StateCheck
    | PlanCheck
    | CloudCheck
    | CallsCheck
    | RanCheck
    | OutputCheck
    | ConfigCheck
    | ValidateCheck
    | FmtCheck
    | FileCheck
    | GitCheck
    | HttpCheck
    | DockerCheck
    | ScriptCheck
    | QuizCheck
)
Group = AnyCheck | AllCheck
KINDS = {model.model_fields["kind"].default: model for model in BaseCheck.__subclasses__()}


def _tagged(written: Any) -> Any:
    return tagged(written, KINDS, BaseCheck.model_fields)


Check = Annotated[Leaf | Group, Field(discriminator="kind"), BeforeValidator(_tagged)]


def leaves(checks: Iterable[Check]) -> Iterator[Leaf]:
    """Each check that looks at evidence, in order, with groups opened."""
    for check in checks:
        if isinstance(check, Group):
            yield from leaves(check.checks)
        else:
            yield check

"""The bodies of the three panels' routes; see docs/api.md."""

from checker.insight.calls import Group
from checker.insight.explaining import Explanation
from checker.insight.graph import Graph
from checker.insight.latest import Mode, Since, Status
from checker.insight.remaking import Error
from sandbox.records import Record


class PlanView(Record):
    status: Status | None = None
    """None if the student has run no plan or apply."""
    started_at: float = 0
    command: str = ""
    folder: str = ""
    workspace: str = ""
    modes: tuple[Mode, ...] = ()
    since: tuple[Since, ...] = ()
    exit_code: int | None = None
    applies: bool = False
    detailed_exitcode: bool = False
    has_changes: bool = False
    errors: tuple[Error, ...] = ()
    pending: bool = False
    plan: Explanation | None = None


class GraphView(Record):
    pending: bool = False
    folder: str = ""
    command: str | None = None
    """The student's plan that the actions are from, if it is not a plain one."""
    graph: Graph | None = None
    errors: tuple[Error, ...] = ()


class CallsView(Record):
    groups: tuple[Group, ...]
    dropped: int
    """Calls that the sandbox's log no longer holds."""

"""The words in which a `plan` check describes changes."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from labs.fields import Address, ExpectedNumber, listed, written_as
from labs.matchers import boolean

SYNONYMS = {
    "add": "create",
    "change": "update",
    "destroy": "delete",
    "noop": "no-op",
    "-/+": "delete-then-create",
    "+/-": "create-then-delete",
    "destroy-then-create": "delete-then-create",
    "create-then-destroy": "create-then-delete",
    "delete-before-create": "delete-then-create",
    "destroy-before-create": "delete-then-create",
    "create-before-delete": "create-then-delete",
    "create-before-destroy": "create-then-delete",
    "delete-create": "delete-then-create",
    "create-delete": "create-then-delete",
}
TOTAL_SYNONYMS = {"create": "add", "update": "change", "delete": "destroy"}


def _change(written: Any) -> Any:
    if isinstance(written, list):
        written = "-then-".join(map(str, written))
    if not isinstance(written, str):
        return written
    word = written.replace("_", "-").replace(" ", "-")
    return SYNONYMS.get(word, word)


def _drift(written: Any) -> Any:
    if (wanted := boolean(written)) is not None:
        return wanted
    if isinstance(written, str | list):
        return dict.fromkeys(map(str, listed(written)), "any") or False
    return written


Change = Annotated[
    Literal[
        "create",
        "update",
        "delete",
        "replace",
        "delete-then-create",
        "create-then-delete",
        "move",
        "import",
        "forget",
        "read",
        "no-op",
    ],
    BeforeValidator(_change),
]
Total = Annotated[
    Literal["add", "change", "destroy", "replace", "import", "move", "forget"],
    BeforeValidator(lambda word: TOTAL_SYNONYMS.get(word, word)),
]
Totals = dict[Total, ExpectedNumber]
"""As in the plan's last line, where a replacement counts under both `add` and `destroy`."""
DriftKind = Annotated[Literal["update", "delete", "any"], BeforeValidator(_change)]
Drift = Annotated[bool | dict[Address, DriftKind], BeforeValidator(_drift), written_as("drift")]
"""Whether anything changed outside the engine, or which resources did and how."""

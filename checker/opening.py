"""Where a step began in a sandbox's logs."""

from typing import Self

from pydantic import BaseModel, ConfigDict, JsonValue

Span = tuple[int, int]
"""The AWS calls numbered above the first number, up to and with the second."""


class Opening(BaseModel):
    """What lies before these positions is not the student's work on the step."""

    model_config = ConfigDict(frozen=True)

    commands: int = 0
    calls: int = 0
    values: dict[str, JsonValue] = {}
    """What earlier steps remembered."""
    actions: tuple[Span, ...] = ()
    """The calls that the step's buttons made."""

    def without(self, span: Span) -> Self:
        """Leave out the calls of an action, as `run_action` gives them."""
        return self.model_copy(update={"actions": (*self.actions, span)})

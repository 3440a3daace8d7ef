"""A submission's files once they are clean, or the reason why they are not taken."""

from pydantic import BaseModel, ConfigDict

from checker.verdicts import Message, say
from labs.files import File


class Work(BaseModel):
    """It knows of no lesson, and is the same after a round trip through JSON."""

    model_config = ConfigDict(frozen=True)

    files: dict[str, File] = {}
    """By path as handed in, with any folder that wraps them."""
    notes: tuple[Message, ...] = ()


class Refusal(Exception):
    """The student must hand in something else. `message` names the file and the cause."""

    def __init__(self, id: str, /, **values: str | int) -> None:
        shown = {k: _shown(v) if isinstance(v, str) else v for k, v in values.items()}
        self.message = say(id, **shown)
        super().__init__(self.message.word())


def _shown(name: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in name[:200])

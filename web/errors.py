"""Why the server declines a request, or cannot start. Each message can be shown as it is."""

from sandbox.errors import SandboxError
from web.languages import _


class CannotServe(SandboxError):
    """The server cannot start with these settings."""


class Declined(Exception):
    """A request that changed nothing."""


class NotFound(Declined):
    """No such lesson, attempt, file, question or action."""


class Malformed(Declined):
    """A request that no state of the attempt would make right."""


class BadPath(Declined):
    """A path that leaves the workdir, or that no file can have."""


class NotAllowed(Declined):
    """The lesson or the class rules this out."""


class Outdated(Declined):
    """A file is no longer as the caller last saw it."""


class NotNow(Declined):
    """The attempt is not in a state that allows this."""


class Ended(NotNow):
    def __init__(self) -> None:
        super().__init__(_("This attempt's sandbox has ended. Resume the attempt to carry on."))


class MovedOn(NotNow):
    def __init__(self) -> None:
        super().__init__(_("Another step is open now, perhaps from another tab."))


class TooFast(Declined):
    def __init__(self, seconds: int) -> None:
        super().__init__(_("Too many tries. Wait a few minutes, then try again."))
        self.seconds = seconds


class Full(Declined):
    def __init__(self) -> None:
        super().__init__(_("Every sandbox on this server is in use. Try again in a few minutes."))

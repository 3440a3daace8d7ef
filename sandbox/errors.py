"""What can go wrong with a sandbox. Each message gives the cause, then the fix."""


class SandboxError(Exception):
    """A fault of the platform, never of the student's work."""


class ToolchainError(SandboxError):
    """A part of the toolchain could not be fetched or built."""


class UnknownRelease(SandboxError):
    """A lesson asks for an engine, provider or LocalStack that the toolchain does not have."""


class DockerUnavailable(UnknownRelease):
    """A lesson asks for a Docker daemon, which this installation does not or cannot give."""


class BackendUnavailable(SandboxError):
    """The backend cannot run sandboxes on this machine."""


class SandboxGone(SandboxError):
    """The sandbox has ended."""


class CloudDown(SandboxError):
    """LocalStack has stopped, or did not start."""


class Refused(SandboxError):
    """The sandbox understood a request and declined it."""


class FileMissing(Refused):
    """No such file in the sandbox."""


class Changed(Refused):
    """What is at a path is not what the caller expected."""


class NoRoom(Refused):
    """A file is past the size limit, or the sandbox's disk is full."""

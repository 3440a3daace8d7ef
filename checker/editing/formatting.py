"""A text as the engine's `fmt` would lay it out."""

import codecs

from checker.evidence.diagnostics import Diagnostic, diagnostics
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from sandbox.guest.layout import engine_path

FORMATTED = (".tf", ".tofu", ".tfvars", ".hcl")
SECONDS = 30


class Unparsable(Exception):
    def __init__(self, errors: list[Diagnostic]) -> None:
        self.errors = errors


async def formatted(sandbox: Sandbox, data: bytes) -> bytes:
    """Raises Unparsable. A byte order mark stays.

    It reads no file and runs none of the student's code, so it need not wait for the probe. It
    passes by the shim, and so is not recorded as a command.
    """
    text = data.removeprefix(codecs.BOM_UTF8)
    argv = [engine_path(sandbox.spec.engines[0]), "fmt", "-no-color", "-"]
    done = await sandbox.workspace.run(argv, directory="/", stdin=text, timeout=SECONDS)
    if not done.exit_code:
        return data[: len(data) - len(text)] + done.stdout
    if errors := diagnostics(done.stderr.decode(errors="replace")):
        raise Unparsable(errors)
    raise SandboxError("The engine did not finish 'fmt'.")

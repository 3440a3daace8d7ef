"""The command line: its commands, and the exit status for each kind of failure."""

import contextlib
import os
import signal
import sys
import threading
from pathlib import Path

import typer

from labs.errors import LessonError
from planlab.commands import account, doctor, grade, lint, new, run, schema, serve, setup, test
from planlab.console import BadUsage, note
from sandbox.errors import SandboxError, UnknownRelease

app = typer.Typer(
    help="Hands-on Terraform labs. Every setting is also a variable, PLANLAB_<NAME>.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serve.serve,
    setup.setup,
    doctor.doctor,
    new.new,
    run.run,
    lint.lint,
    test.test,
    grade.grade,
    schema.schema,
):
    app.command()(command)
app.add_typer(account.app, name="account")


_GRACE = 20
"""Seconds to clean up in. A download, or a write to a stalled reader, cannot be cancelled."""


def _abandon(status: int) -> None:
    """Downloads share this process's group. What removes a sandbox does not, and may finish."""
    for listed in Path("/proc/self/task").glob("*/children"):
        with contextlib.suppress(OSError):
            for child in map(int, listed.read_text().split()):
                if os.getpgid(child) == os.getpgrp():
                    os.kill(child, signal.SIGTERM)
    os._exit(status)


def main() -> None:
    stopped_by: list[int] = []

    def stop(number: int, frame: object) -> None:
        """As Ctrl-C, which asyncio turns into a cancellation: a command's sandboxes go with it."""
        if not stopped_by:
            stopped_by.append(number)
            last_resort = threading.Timer(_GRACE, _abandon, [128 + number])
            last_resort.daemon = True
            last_resort.start()
            signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:  # `nohup` is obeyed
            signal.signal(number, stop)
    try:
        app(prog_name="planlab")
    except SystemExit as ended:
        sys.exit(128 + stopped_by[0] if stopped_by and ended.code else ended.code)
    except (BadUsage, LessonError, UnknownRelease) as error:
        note(str(error))
        sys.exit(2)
    except SandboxError as error:
        note(str(error))
        sys.exit(3)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(3)

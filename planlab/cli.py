"""The command line: its commands, and the exit status for each kind of failure."""

import signal
import sys

import typer

from labs.errors import LessonError
from planlab.commands import doctor, lint, new, run, schema, serve, setup, test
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
    schema.schema,
):
    app.command()(command)


def main() -> None:
    # Being told to stop unwinds as Ctrl-C does, so that a command's sandboxes go with it.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="planlab")
    except (BadUsage, LessonError, UnknownRelease) as error:
        note(str(error))
        sys.exit(2)
    except SandboxError as error:
        note(str(error))
        sys.exit(3)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(3)

"""The command line as a process of its own, with settings in its environment."""

import contextlib
import os
import subprocess
import sys
from subprocess import DEVNULL, PIPE

LESSON = "update-in-place"


def environment(**settings):
    chosen = {"backend": "local"} | settings
    return os.environ | {f"PLANLAB_{name.upper()}": str(value) for name, value in chosen.items()}


@contextlib.contextmanager
def launched(*arguments, env=None, **options):
    options = {"stdin": DEVNULL, "stdout": PIPE, "stderr": PIPE} | options
    command = [sys.executable, "-m", "planlab", *arguments]
    with subprocess.Popen(command, env=env or environment(), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def planlab(*arguments, stdin=b"", env=None):
    """Gives the exit status, standard output and standard error."""
    with launched(*arguments, env=env, stdin=PIPE) as process:
        out, err = process.communicate(stdin)
    assert b"Traceback" not in err, err.decode()
    return process.returncode, out.decode(), err.decode()


def without_docker(folder, **settings):
    return environment(**settings) | {"DOCKER_HOST": f"unix://{folder}/no-engine.sock"}


def lessons(folder, **texts):
    for name, text in texts.items():
        (folder / name).mkdir(parents=True)
        (folder / name / "lesson.yaml").write_text(
            f"title: A lesson\n{text}\nsteps:\n  - title: Read\n    text: This.\n"
        )
    return folder

"""Runs the command line as an author does."""

import subprocess
import sys


def planlab(*arguments, cwd=None, flags=()):
    command = [sys.executable, *flags, "-m", "planlab"]
    return subprocess.run([*command, *map(str, arguments)], cwd=cwd, capture_output=True, text=True)

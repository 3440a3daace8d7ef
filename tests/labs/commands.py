"""Runs the command line as an author does."""

import os
import subprocess
import sys


def planlab(*arguments, cwd=None, flags=()):
    command = [sys.executable, *flags, "-m", "planlab"]
    command += map(str, arguments)
    env = os.environ | {"PLANLAB_BACKEND": "local"}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)

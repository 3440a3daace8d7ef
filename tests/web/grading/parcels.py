"""A lesson that is quick to grade, and files as people send them."""

import io
import zipfile

from tests.serving import until

LESSON = """\
title: Two files
visibility: class
sandbox: {providers: [random], localstack: none}
files: {main.tf: "# Start here\\n"}
steps:
  - {id: warm-up, title: Warm up, text: Write `zero`., checks: [{file: zero}], solution: touch zero}
  - {id: one, title: One, text: Write `one`., checks: [{file: one}], solution: touch one}
  - id: two
    title: Two
    text: Write `two`.
    points: 2
    checks: [{file: two}]
    solution: touch two
submission:
  run: test ! -f run.sh || . ./run.sh
  steps: [one, two]
"""
SEALED = LESSON.replace(
    "[{file: two}]", "[{file: {path: two, content: {contains: classified}, hidden: true}}]"
)
KILLED = {"run.sh": "kill -9 $$"}
"""It ends as a run does when the machine is short of memory."""


def work(*names, **texts):
    return {"main.tf": "# Mine\n", **dict.fromkeys(names, "x"), **texts}


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return buffer.getvalue()


def parts(files):
    return [("file", each) for each in files.items()]


def once(browser, path, *states):
    """What is at `path`, when it has reached one of the states."""
    return until(lambda: (got := browser.ask("GET", path))["state"] in states and got, 240)

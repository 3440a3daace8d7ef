"""Writes lessons for tests."""

from pathlib import Path
from textwrap import dedent, indent

TOPIC = Path(__file__).with_name("topic.yaml").read_text()
"""A lesson that uses most of the format."""
HEAD = "title: A lesson\nsteps:\n  - title: A step\n    text: Do it.\n"


def write(parent, content, name="lesson", files=None):
    folder = parent / name
    if isinstance(content, str):
        content = dedent(content).lstrip("\n")
    for path, data in {"lesson.yaml": content, **(files or {})}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def step(body):
    """A lesson of one step, in which `body` starts on line 5."""
    return HEAD + indent(dedent(body).strip("\n"), "    ") + "\n"


def check(written):
    """A lesson of one check, which starts on line 6."""
    return step("checks:\n  - " + indent(dedent(written).strip("\n"), "    ").lstrip())

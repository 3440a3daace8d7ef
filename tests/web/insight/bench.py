"""A student with a terminal open, who looks at the three panels."""

import contextlib
import itertools
from pathlib import Path
from textwrap import dedent

from tests.serving import until
from tests.web.student import studying

LESSONS = Path(__file__).parent / "lessons"
APPLY = "terraform apply -auto-approve"
_folders = itertools.count()


class Bench:
    def __init__(self, student, terminal):
        self.student, self.terminal = student, terminal
        self.run = terminal.run
        self.folder = "."

    def start_afresh(self):
        self.folder = f"work{next(_folders)}"
        self.run(f"mkdir ~/lab/{self.folder} && cd ~/lab/{self.folder}")

    def write(self, text, name="main.tf"):
        self.student.save(f"{self.folder}/{name}".removeprefix("./"), dedent(text))

    def ask(self, command, prompt="Enter a value:"):
        start = len(self.terminal.screen)
        self.terminal.type(f"{command}\n")
        self.terminal.expect(prompt, start)

    def answer(self, text):
        """Answer the last question of a command, and wait for the shell."""
        self.ask(text, r"student@lab")

    def panel(self, name, condition=lambda view: True):
        def settled():
            view = self.student.ask("GET", f"/{name}")
            return view if not view.get("pending") and condition(view) else None

        return until(settled, 180)

    def plan(self, command=None, status=0):
        if command:
            self.run(command, status)
        return self.panel("plan")

    def graph(self):
        return {block["address"]: block for block in self.panel("graph")["graph"]["blocks"]}

    def standings(self):
        instances = (each for block in self.graph().values() for each in block["instances"])
        return {each["address"]: (each["action"], each["standing"]) for each in instances}

    def calls(self):
        return self.panel("calls")["groups"]


@contextlib.contextmanager
def bench_at(server, lesson):
    with studying(server, lesson) as student, student.terminal("?columns=120") as terminal:
        yield Bench(student, terminal)


def actions(view):
    return {change["address"]: change["action"] for change in view["plan"]["changes"]}


def change(view, address):
    (found,) = (each for each in view["plan"]["changes"] if each["address"] == address)
    return found


def differences(lines):
    """The sign and values of each changed line, by its path."""
    found, path = {}, []
    for line in lines:
        path[line["depth"] :] = [line["name"]]
        if line["sign"] != "=" and line["shape"] == "value":
            found[".".join(path)] = line["sign"], line["before"], line["after"]
    return found

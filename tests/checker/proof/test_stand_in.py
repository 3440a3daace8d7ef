"""A lesson for OpenTofu can be tested on Terraform."""

from checker.proof.reports import as_text
from checker.proof.results import tally
from checker.proof.suite import on_releases
from checker.proof.walkthrough import prove
from labs.loader import load_lesson
from tests.labs.writing import write

FOR_OPENTOFU = """
    title: T
    sandbox: {engine: opentofu, providers: []}
    files:
      note: "#!/bin/bash\\ntofu version > version"
    setup: tofu version
    steps:
      - title: T
        text: T
        setup: tofu version
        actions: {label: Press, run: tofu version}
        checks:
          - file: {path: version, content: {contains: Terraform v1.9}}
          - all: [script: tofu version | cmp - version]
          - ran: version
        solution: {actions: Press, run: ./note}
"""


async def test_tofu_runs_terraform_in_each_kind_of_script(fleet, tmp_path):
    lesson = on_releases(load_lesson(write(tmp_path, FOR_OPENTOFU)), "terraform", None)
    proof = await prove(fleet, lesson)
    assert set(tally([proof])) == {"passed"}, as_text([proof])


def test_scripts_stay_as_written_where_tofu_is_real_or_was_never_there(tmp_path):
    own = load_lesson(write(tmp_path, FOR_OPENTOFU))
    other = load_lesson(write(tmp_path, FOR_OPENTOFU.replace("opentofu", "terraform"), "other"))
    assert on_releases(own, "opentofu", None).steps == own.steps
    assert on_releases(other, "terraform 1.15", None).steps == other.steps


def test_a_lesson_with_both_engines_keeps_both(tmp_path):
    both = load_lesson(write(tmp_path, FOR_OPENTOFU.replace("opentofu", "[terraform, opentofu]")))
    assert on_releases(both, "opentofu", None).sandbox.engines == ("opentofu 1.11", "terraform 1.9")
    newer = on_releases(both, "terraform 1.15", None)
    assert newer.sandbox.engines == ("terraform 1.15", "opentofu 1.11")

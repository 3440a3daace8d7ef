from xml.etree import ElementTree

from checker.proof.reports import as_junit, as_text
from checker.proof.results import Case, Proof

PROOFS = [
    Proof(
        "lesson",
        [
            Case("a", "holds", "passed", seconds=1.5),
            Case("a", '<odd> & "é"', "failed", "\x1b[31mred\x1b[0m\0 ]]>\nmore"),
            Case("a", "guard", "warning", "Unseen."),
            Case("", "works", "error", "Gone."),
            Case("b", "is reached", "skipped", "Stopped."),
        ],
    )
]


def test_junit_reads_back_whatever_a_command_printed():
    [suite] = ElementTree.fromstring(as_junit(PROOFS).encode())
    counts = [suite.get(key) for key in ("tests", "failures", "errors", "skipped", "time")]
    assert counts == ["5", "1", "1", "1", "1.500"]
    outcomes = [[outcome.tag for outcome in case] for case in suite]
    assert outcomes == [[], ["failure"], ["system-out"], ["error"], ["skipped"]]
    assert (suite[1].get("name"), suite[1][0].text) == ('a: <odd> & "é"', "red ]]>\nmore")


def test_text_gives_each_case_and_the_totals():
    lines = as_text(PROOFS).splitlines()
    assert lines[:2] == ["lesson, 1.5 s", "  ok    a: holds"]
    assert lines[-1] == "passed: 1, failed: 1, warning: 1, error: 1, skipped: 1"

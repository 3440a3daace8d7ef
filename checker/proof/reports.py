"""The results of lesson tests, as text or as JUnit XML."""

from collections.abc import Sequence
from textwrap import indent
from xml.etree import ElementTree

from checker.grading.formats.sheet import printable
from checker.proof.results import Proof, tally

_MARKS = {"passed": "ok", "failed": "FAIL", "error": "ERROR", "skipped": "skip", "warning": "warn"}
_ELEMENTS = {"failed": "failure", "error": "error", "skipped": "skipped", "warning": "system-out"}


def as_text(proofs: Sequence[Proof]) -> str:
    lines = []
    for proof in proofs:
        lines.append(f"{proof.name}, {proof.seconds:.1f} s")
        for case in proof.cases:
            lines.append(f"  {_MARKS[case.status]:5} {case.name}")
            if case.detail:
                lines.append(indent(case.detail, " " * 10))
        lines.append("")
    lines.append(", ".join(f"{status}: {count}" for status, count in tally(proofs).items()))
    return printable("\n".join(lines))


def as_junit(proofs: Sequence[Proof]) -> str:
    root = ElementTree.Element("testsuites", _totals(proofs))
    for proof in proofs:
        suite = ElementTree.SubElement(root, "testsuite", _totals([proof]), name=proof.name)
        for case in proof.cases:
            element = ElementTree.SubElement(
                suite, "testcase", name=case.name, classname=proof.name, time=f"{case.seconds:.3f}"
            )
            if case.status in _ELEMENTS:
                outcome = ElementTree.SubElement(element, _ELEMENTS[case.status])
                outcome.text = case.detail
                if case.status != "warning":
                    outcome.set("message", case.detail.partition("\n")[0])
    ElementTree.indent(root)
    return printable(ElementTree.tostring(root, "utf-8", xml_declaration=True).decode())


def _totals(proofs: Sequence[Proof]) -> dict[str, str]:
    counts = tally(proofs)
    return {
        "tests": str(counts.total()),
        "failures": str(counts["failed"]),
        "errors": str(counts["error"]),
        "skipped": str(counts["skipped"]),
        "time": f"{sum(proof.seconds for proof in proofs):.3f}",
    }

"""JUnit XML: a suite for each submission, and a case for each step."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from checker.grading.formats.sheet import Format, Row, points, printable
from checker.grading.formats.text import remarks


class JUnit(Format):
    extension, media_type = "xml", "application/xml"

    def head(self) -> str:
        return '<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n'

    def row(self, row: Row) -> str:
        result = row.result
        suite = Element("testsuite", name=row.submission, time=f"{result.seconds:.3f}", skipped="0")
        properties = SubElement(suite, "properties")
        for name, value in ("score", result.score), ("max_score", result.max_score):
            if value is not None:
                SubElement(properties, "property", name=name, value=points(value))
        for step in result.steps:
            case = SubElement(suite, "testcase", name=step.id, classname=row.submission, time="0")
            if not step.passed:
                _outcome(case, "failure", step.word())
        if result.status == "error":
            case = SubElement(suite, "testcase", name="grading", classname=row.submission, time="0")
            _outcome(case, "error", remarks(result))
        for name, path in ("tests", "testcase"), ("failures", "*/failure"), ("errors", "*/error"):
            suite.set(name, str(len(suite.findall(path))))
        SubElement(suite, "system-out").text = remarks(result)
        indent(suite)
        return printable(tostring(suite, "unicode")) + "\n"

    def tail(self) -> str:
        return "</testsuites>\n"


def _outcome(case: Element, tag: str, text: str) -> None:
    SubElement(case, tag, message=text.partition("\n")[0]).text = text

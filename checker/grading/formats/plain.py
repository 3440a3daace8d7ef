"""planlab's own JSON and CSV."""

import json
from dataclasses import asdict

from checker.grading.formats.sheet import Format, Row, line


class Json(Format):
    extension, media_type = "json", "application/json"
    _separator = ""

    def head(self) -> str:
        return '{"results": ['

    def row(self, row: Row) -> str:
        result = row.result
        student = {key: value for key, value in asdict(row.student).items() if value}
        entry = {"submission": row.submission, "student": student} | result.model_dump(mode="json")
        entry["steps"] = [
            step.model_dump(mode="json")
            | {"verdict": step.evidence.verdict, "message": step.word()}
            for step in result.steps
        ]
        entry["message"] = "\n".join(message.word() for message in result.problems + result.notes)
        separator, self._separator = self._separator, ","
        return f"{separator}\n{json.dumps(entry)}"

    def tail(self) -> str:
        return "\n]}\n"


class Csv(Format):
    def head(self) -> str:
        steps = (f"step:{id}" for id in self.sheet.steps)
        return line(
            "submission", "name", "email", "status", "score", "max_score", *steps, "problem"
        )

    def row(self, row: Row) -> str:
        result, scores = row.result, {step.id: step.score for step in row.result.steps}
        return line(
            row.submission,
            row.student.name,
            row.student.email,
            result.status,
            result.score,
            result.max_score,
            *map(scores.get, self.sheet.steps),
            " ".join(" ".join(message.word() for message in result.problems).split()),
        )

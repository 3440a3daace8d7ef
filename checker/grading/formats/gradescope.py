"""Gradescope's `results.json`, which is about one submission: each has a line of its own."""

import json

from checker.grading.formats.sheet import Format, Row
from checker.grading.formats.text import remarks


class Gradescope(Format):
    extension, media_type = "json", "application/json"

    def row(self, row: Row) -> str:
        result = row.result
        tests = [
            {
                "name": step.title,
                "number": str(number),
                "score": step.score,
                "max_score": step.max_score,
                "status": "passed" if step.passed else "failed",
                "output": step.word(),
                "visibility": "visible",
            }
            for number, step in enumerate(result.steps, 1)
        ]
        # With neither of these, Gradescope reports a failed autograder, and not a zero.
        scores = {} if result.score is None else {"score": result.score, "tests": tests}
        about = {
            "execution_time": round(result.seconds),
            "output": remarks(result),
            "output_format": "text",
            "test_output_format": "text",
            "extra_data": {"submission": row.submission, "name": row.student.name},
        }
        return f"{json.dumps(scores | about)}\n"

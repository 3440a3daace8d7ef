"""The work that every benchmark's student does, and the lessons that check it."""

from pathlib import Path

import yaml

ROUNDS = 20
REPEATS = 5
BUCKET = "bench"
PLAN, APPLY = "terraform plan", "terraform apply -auto-approve"


def bucket(round: int) -> str:
    """Round 0 creates a bucket, and each later one changes its tag."""
    return f"""
resource "random_id" "suffix" {{
  byte_length = 4
}}

resource "aws_s3_bucket" "demo" {{
  bucket = "{BUCKET}"
  tags   = {{ Round = "r{round}", Suffix = random_id.suffix.hex }}
}}
"""


def topics(count: int, round: int) -> str:
    return f"""
resource "aws_sns_topic" "demo" {{
  count = {count}
  name  = "topic-${{count.index}}"
  tags  = {{ Round = "r{round}" }}
}}
"""


def write_lessons(folder: Path) -> Path:
    planned = {"checks": [{"plan": {"exit_code": 2, "changes": {"aws_s3_bucket.demo": "update"}}}]}
    rounds = [step for round in range(1, ROUNDS) for step in (planned, _applied(round))]
    # The first by name is the one for which a pool starts with a spare.
    _write(folder / "a-rounds", "s3", [_applied(0), *rounds])
    _write(folder / "repeats", "s3", [*[_applied(0)] * (1 + REPEATS), _applied(1)])
    _write(folder / "topics", "sns", [_tagged(0), _tagged(0), _tagged(1)])
    return folder


def write_solved_lesson(folder: Path, count: int) -> Path:
    solution = {"files": {"main.tf": topics(count, 0)}, "run": f"terraform init && {APPLY}"}
    _write(folder, "sns", [_tagged(0) | {"solution": solution}])
    return folder


def write_graded_lesson(folder: Path) -> Path:
    _write(folder, "s3", [_applied(0)])
    return folder


def _applied(round: int) -> dict:
    tag = {"TagSet": {"contains": {"Key": "Round", "Value": f"r{round}"}}}
    return {
        "checks": [
            {"state": {"resource": "aws_s3_bucket.demo", "expect": {"tags.Round": f"r{round}"}}},
            {"plan": {"exit_code": 0}},
            {"cloud": {"call": "s3.GetBucketTagging", "with": {"Bucket": BUCKET}, "expect": tag}},
        ]
    }


def _tagged(round: int) -> dict:
    state = {"resource": "aws_sns_topic.demo[*]", "every": True}
    state["expect"] = {"tags.Round": f"r{round}"}
    return {"checks": [{"state": state}, {"plan": {"exit_code": 0}}]}


def _write(folder: Path, service: str, steps: list[dict]) -> None:
    lesson = {
        "title": folder.name,
        "sandbox": {"providers": ["aws 5", "random"], "services": [service]},
        "steps": [{"title": f"Step {n}", "text": "Go on."} | step for n, step in enumerate(steps)],
    }
    folder.mkdir(parents=True)
    (folder / "lesson.yaml").write_text(yaml.dump(lesson, Dumper=_NoAliases))


class _NoAliases(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

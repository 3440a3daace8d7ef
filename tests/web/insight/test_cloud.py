"""The three panels on real AWS resources."""

import json

import pytest

from tests.sandbox.cloud.student import curl
from tests.web.insight.bench import APPLY, actions, bench_at, change, differences

LOGS = "aws_s3_bucket.logs"
BUCKET = 'resource "aws_s3_bucket" "logs" {\n  bucket = "logs"\n  tags = { env = "dev" }\n}\n'
RETAG = "aws s3api put-bucket-tagging --bucket logs --tagging 'TagSet=[{Key=env,Value=hand}]'"


@pytest.fixture(scope="module")
def shared_bench(server):
    with bench_at(server, "cloud") as bench:
        yield bench


@pytest.fixture
def bench(shared_bench):
    shared_bench.student.ask("POST", "/restart-step")
    return shared_bench


def s3(method, path):
    return curl("s3", "-X", method, f"localhost:4566/{path}")


def writes(group):
    return [(call["operation"], call["target"]) for call in group["calls"] if call["writes"]]


def test_the_lessons_and_the_checkers_work_is_not_the_students(bench):
    bench.student.ask("POST", "/actions/0")
    bench.student.check()

    # The first refresh after a create turns nulls into empty values, which is no drift.
    assert bench.standings() == {LOGS: ("none", "agree")}
    assert bench.plan()["status"] is None
    assert bench.calls() == []


def test_a_tag_change_is_one_write(bench):
    bench.write(BUCKET.replace("dev", "prod"))
    bench.run(APPLY)

    (group,) = bench.calls()

    assert (group["command"], group["exit_code"], group["writes"]) == (APPLY, 0, 1)
    assert writes(group) == [("PutBucketTagging", "logs")]
    assert group["calls"][0]["writes"]
    assert group["reads"] > 10
    assert all(call["routine"] for call in group["calls"] if call["error"])


def test_drift_is_still_shown_once_the_apply_has_undone_it(bench):
    bench.run(RETAG)
    assert bench.standings() == {LOGS: ("update", "drifted")}
    bench.run(APPLY)

    view = bench.plan()

    assert view["status"] == "applied"
    assert differences(change(view, LOGS)["lines"])["tags.env"] == ("~", '"hand"', '"dev"')
    (drift,) = view["plan"]["drift"]
    assert differences(drift["lines"]) == {
        "tags.env": ("~", '"dev"', '"hand"'),
        "tags_all.env": ("~", '"dev"', '"hand"'),
    }
    # The answers of that time must not outlast the plan that they were for.
    assert bench.standings() == {LOGS: ("none", "agree")}
    assert [(group["command"], group["writes"]) for group in bench.calls()] == [
        (APPLY, 1),
        ("aws s3api put-bucket-tagging", 1),
    ]


def test_a_replaced_bucket_warns_of_its_data_and_a_later_call_dates_the_plan(bench):
    bench.write(BUCKET.replace('= "logs"', '= "renamed"'))
    bench.run("terraform plan")
    bench.run(s3("DELETE", "logs"))

    view = bench.plan()

    replaced = change(view, LOGS)
    assert (replaced["action"], replaced["loss"]) == ("replace", "bucket-if-empty")
    assert (replaced["forced_by"], view["since"]) == (["bucket"], ["cloud"])
    assert bench.standings() == {LOGS: ("create", "vanished")}


def test_a_policy_is_compared_as_json_and_its_echo_is_no_drift(bench):
    policy = """
        resource "aws_s3_bucket_policy" "logs" {
          bucket = aws_s3_bucket.logs.id
          policy = jsonencode({ Version = "2012-10-17", Statement = [{
            Effect = "Allow", Principal = "*", Resource = "${aws_s3_bucket.logs.arn}/*"
            Action = ["s3:GetObject", "s3:PutObject"]
          }] })
        }
    """
    bench.write(policy, "policy.tf")
    bench.run(APPLY)
    bench.write(
        policy.replace('"s3:GetObject", ', '"s3:GetObject", "s3:DeleteObject", '), "policy.tf"
    )

    view = bench.plan("terraform plan")

    assert differences(change(view, "aws_s3_bucket_policy.logs")["lines"]) == {
        "policy.Statement.Action.": ("+", None, '"s3:DeleteObject"')
    }
    assert view["plan"]["drift"] == []


def test_faults_and_errors_are_shown_and_a_failed_apply_keeps_its_plan(bench):
    bench.run(f"{s3('PUT', 'third')}; {s3('DELETE', 'absent')}")
    bench.write('resource "aws_s3_bucket" "more" { bucket = "fourth" }', "more.tf")

    view = bench.plan(APPLY, 1)

    assert (view["status"], actions(view)) == ("failed", {"aws_s3_bucket.more": "create"})
    assert "TooManyBuckets" in view["errors"][0]["summary"]
    apply, *by_hand = bench.calls()
    assert (apply["calls"][0]["error"], apply["calls"][0]["faults"]) == (
        "TooManyBuckets",
        ["quota"],
    )
    calls = (call for group in by_hand for call in group["calls"])
    assert [(call["error"], call["faults"]) for call in calls] == [
        ("NoSuchBucket", []),
        (None, []),
    ]


def test_a_secret_that_was_sent_to_the_cloud_is_in_no_panel(bench):
    secret = """
        variable "code" { sensitive = true }
        resource "aws_s3_object" "note" {
          bucket = aws_s3_bucket.logs.id
          key    = var.code
          tags   = { copy = var.code }
        }
    """
    bench.write(secret, "secret.tf")
    bench.run(f"TF_VAR_code=open-sesame {APPLY}")

    groups = bench.calls()

    assert writes(groups[0]) == [("PutObject", "logs/(sensitive value)")]
    assert "sesame" not in json.dumps(
        [groups, bench.plan("TF_VAR_code=open-sesame terraform plan -destroy")]
    )


@pytest.mark.slow
def test_a_state_in_s3_is_read_as_it_was_before_the_apply(bench):
    bench.write(
        'terraform {\n backend "s3" {\n bucket = "by-setup"\n key = "state"\n }\n}',
        "backend.tf",
    )
    bench.write(BUCKET.replace("dev", "prod"))

    view = bench.plan(f"terraform init -force-copy && {APPLY}")

    assert differences(change(view, LOGS)["lines"])["tags.env"] == ("~", '"dev"', '"prod"')

"""Checks of real AWS resources. These cost seconds each, so every test covers several things."""

import pytest

from checker.steps import run_action
from tests.checker.desk import APP, APPLY, lesson_of

TOPIC = """
    provider "aws" {
      region = "eu-west-1"
      default_tags {
        tags = { Owner = "student" }
      }
    }
    resource "aws_sns_topic" "news" {
      name         = "news"
      display_name = "Daily"
    }
"""
DAILY = """
    - state:
        resource: aws_sns_topic.news
        expect: {display_name: Daily, tags.Owner: student}
        remember: {arn: arn}
"""
ARN = "arn:aws:sns:eu-west-1:000000000000:news"


async def aws(desk, call):
    await desk.do(f"aws --region eu-west-1 {call}")


async def test_state_is_confirmed_against_the_cloud(desk, engine_runs):
    await desk.do(APPLY, TOPIC)
    await desk.open()
    verdict = await desk.passes(f"""{DAILY}
    - cloud:
        call: sns.GetTopicAttributes
        with: {{TopicArn: "{{{{ arn }}}}"}}
        expect: {{Attributes.DisplayName: Daily}}
    - cloud: {{call: sns.ListTopics, expect: {{Topics: {{length: 1}}}}}}
    - plan: {{exit_code: 0, drift: false}}
    """)
    assert verdict.remembered == {"arn": ARN}
    assert engine_runs == ["plan", "show"]
    await desk.passes("- calls: {not_made: '*'}")
    await desk.fails("- cloud: {call: sns.ListTopics, expect: {Topics: {length: 0}}}", "it is 1")

    rename = "--attribute-name DisplayName --attribute-value Other"
    await aws(desk, f"sns set-topic-attributes --topic-arn {ARN} {rename}")
    drifted = "changed outside", '`display_name` should be "Daily", but it is "Other"'
    await desk.fails(DAILY, *drifted)
    await desk.do("echo 'resource \"' >> main.tf")
    await desk.fails(DAILY, *drifted)


@pytest.mark.slow
async def test_a_state_entry_for_something_deleted_fails(desk):
    await desk.do(f"export AWS_REGION=eu-west-1; {APPLY}", 'resource "aws_sns_topic" "a" {}')
    arn = (await desk.passes("- state: {resource: '*', remember: {arn: arn}}")).remembered["arn"]
    await aws(desk, f"sns delete-topic --topic-arn {arn}")
    await desk.fails("- state: aws_sns_topic.a", "does not exist in the cloud")


async def test_the_s3_backend(desk, engine_runs):
    backend = 'terraform {\nbackend "s3" {\nbucket = "states"\nkey = "a"\n}\n}\n'
    check = "- state: {resource: terraform_data.app, expect: {input: %s}}"
    await desk.do(f"aws s3 mb s3://states && {APPLY}", APP + backend)
    await desk.passes(check % "v1")
    assert engine_runs == ["state", "plan"]
    await desk.fails(check % "v2", 'but it is "v1"')
    await desk.do(main=APP.replace("v1", "v2") + backend)
    async with desk.at_prompt() as apply:
        assert (await desk.check(check % "v1")).verdict == "busy"
        await apply.write(b"yes\n")
        await apply.wait()
    await desk.do("echo 'resource \"' >> main.tf")
    await desk.passes(check % "v2")


async def test_cloud_and_calls(desk):
    tags = "- cloud: {call: s3.GetBucketTagging, with: {Bucket: logs}, %s}"
    made = "- calls: {made: {call: s3.Create*, with: {Bucket: %s}}}"
    await desk.fails(tags % "expect: {}", "with the error `NoSuchBucket`")
    await desk.passes(tags % "error: NoSuchBucket")
    await desk.fails(made % "logs", "needs the call `s3.Create*`")
    await desk.do("aws s3 mb s3://logs && aws s3 rb s3://other", fails=True)
    await desk.fails(tags % "error: NoSuchBucket", 'but it is "NoSuchTagSet"')
    await desk.fails("- cloud: {call: s3.ListBuckets, error: Denied}", "needs that call to fail")
    listed = "- cloud: {call: s3.ListBuckets, remember: {names: 'Buckets[].Name'}}"
    assert (await desk.passes(listed)).remembered == {"names": ["logs"]}
    await desk.passes(made % "logs")
    await desk.fails(made % "data", '`Bucket` should be "data", but it is "logs"')
    await desk.fails("- calls: {not_made: s3.CreateBucket}", "caused the call `s3.CreateBucket`")
    await desk.passes("- calls: {not_made: s3.DeleteBucket}")
    await desk.fails("- calls: s3.DeleteBucket", "failed with the error `NoSuchBucket`")
    await desk.passes("- calls: {made: {call: s3.DeleteBucket, error: NoSuchBucket}}")


async def test_a_cloud_check_that_would_write_is_our_error(desk):
    verdict = await desk.check("- cloud: {call: s3.CreateBucket, with: {Bucket: made}}")
    assert verdict.verdict == "error"
    assert "not your mistake" in verdict.word()
    await desk.passes("- cloud: {call: s3.ListBuckets, expect: {Buckets: {length: 0}}}")


async def test_faults_are_armed_and_an_action_is_not_the_students_work(desk):
    step = """
        faults: [{kind: quota, call: s3.CreateBucket, limit: 0}]
        actions: [{label: Help, clear_faults: true, run: aws s3 mb s3://made; terraform version}]
    """
    await desk.open(step)
    await desk.do("aws s3 mb s3://made", fails=True)
    span = await run_action(desk.sandbox, lesson_of(step), 0, 0, {})
    desk.opening = desk.opening.without(span)
    await desk.passes("- cloud: {call: s3.HeadBucket, with: {Bucket: made}}")
    await desk.fails("- calls: s3.CreateBucket", "It failed with the error")
    await desk.fails("- ran: version", "You have not run")

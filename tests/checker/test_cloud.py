"""Checks of real AWS resources. These cost seconds each, so every test covers several things."""

import pytest

from checker.steps import run_action
from tests.checker.desk import APP, APPLY, desk_in, lesson_of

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
    await desk.passes(tags % "error: True")
    await desk.fails(tags % "error: false", "with the error `NoSuchBucket`")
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


async def test_calls_in_order_go_by_the_first_that_succeeded(desk):
    ordered = "- calls: {made: [%s, %s], in_order: true}"
    make, remove = "s3.CreateBucket", "s3.DeleteBucket"
    await desk.do("aws s3 rb s3://logs; aws s3 mb s3://logs")
    await desk.fails(ordered % (make, remove), "failed with the error `NoSuchBucket`")
    await desk.do("aws s3 rb s3://logs && aws s3 mb s3://logs")
    await desk.passes(ordered % (make, remove))
    await desk.fails(ordered % (remove, make), f"`{make}` before `{remove}`")
    assert (await desk.check(ordered % (remove, make))).checks[0].dead_end.id == "stuck.call"
    await desk.passes(f"- calls: {{made: [{remove}, {make}]}}")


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


async def test_work_in_a_region_that_holds_less_is_found_and_not_taken_for_gone(desk):
    await desk.do(APPLY, TOPIC)
    await desk.do("aws sns create-topic --name a-longer-name-in-the-default-region")
    topics = "- cloud: {call: sns.ListTopics, expect: {'Topics[].TopicArn': %s}}"
    await desk.passes(topics % f"{{contains: '{ARN}'}}")
    await desk.fails(topics % "{not: {contains: {matches: default-region}}}")


async def test_null_that_is_read_back_as_empty_is_no_drift(desk):
    main = 'resource "aws_s3_object" "a" {\nbucket = "site"\nkey = "a"\ncontent = "a"\n}'
    await desk.do(f"aws s3 mb s3://site && {APPLY}", main)
    unset = "- state: {resource: aws_s3_object.a, expect: {metadata: {exists: false}}}"
    await desk.passes(unset)
    await desk.do("terraform apply -refresh-only -auto-approve")
    await desk.fails(unset, "but it is {}")


async def test_a_secure_parameter_is_masked_in_any_answer(desk):
    await desk.do("aws ssm put-parameter --name /a/b --type SecureString --value hunter2")
    call = "call: ssm.GetParametersByPath, with: {Path: /a, WithDecryption: true}"
    check = f"- cloud: {{{call}, expect: {{'Parameters[0].Value': x}}}}"
    assert "hunter2" not in await desk.fails(check, "sensitive")


@pytest.mark.slow
@pytest.mark.parametrize(("engine", "provider"), [("terraform 1.15", 6), ("terraform 1.9", 4)])
async def test_other_releases_are_checked_alike(fleet, engine, provider):
    async with desk_in(fleet, engine, providers=(f"aws {provider}",)) as desk:
        await desk.open()
        await desk.do(APPLY, TOPIC)
        clean = "    - plan: {exit_code: 0, drift: false}\n    - ran: apply\n    - validate"
        assert (await desk.passes(DAILY + clean)).remembered == {"arn": ARN}
        await desk.do("terraform plan -out=p", TOPIC.replace('= "news"', '= "other"'))
        await desk.fails("- plan: {file: p, stale: false, only: true}", "because `name` changed")
        await desk.passes("- calls: {made: sns.CreateTopic, not_made: sns.DeleteTopic}")
        await desk.do("echo 'resource \"' >> main.tf")
        await desk.passes(DAILY)
        await aws(desk, f"sns delete-topic --topic-arn {ARN}")
        await desk.fails(DAILY, "does not exist in the cloud")


async def test_a_value_of_the_students_that_aws_refuses_is_their_failure(desk):
    await desk.do(APPLY, 'output "bucket" { value = "s3://site" }')
    head = "- cloud: {call: s3.HeadBucket, with: {Bucket: '%s'}}"
    await desk.fails(f"- output: {{remember: {{b: bucket}}}}\n{head % '{{ b }}'}", '"s3://site"')
    assert (await desk.check(head % "s3://site")).verdict == "error"

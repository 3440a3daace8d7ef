import json

from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.guest.localstack.call_log import MAX_CALLS, MAX_DELETIONS, CallLog
from sandbox.guest.localstack.values import abridge
from tests.sandbox.cloud.student import ENDPOINT, buckets, curl, logged, query, rpc, run, s3


async def test_calls_are_logged_with_their_parameters_and_errors(sandbox):
    await s3(sandbox, "PUT", "notes")
    position = await sandbox.cloud.position()
    await s3(sandbox, "PUT", "notes/a.txt", "--data-binary", "private body")
    await s3(sandbox, "GET", "notes/b.txt")

    put, get = await sandbox.cloud.calls(position)

    assert (put.number, put.operation, put.writes, put.error) == (2, "PutObject", True, None)
    assert (put.parameters["Bucket"], put.parameters["Key"]) == ("notes", "a.txt")
    assert "Body" not in put.parameters
    assert (get.number, get.operation, get.writes, get.error) == (
        3,
        "GetObject",
        False,
        "NoSuchKey",
    )


async def test_calls_between_services_are_not_the_students(sandbox):
    await rpc(sandbox, "sqs", "AmazonSQS.CreateQueue", {"QueueName": "jobs"})
    await s3(sandbox, "PUT", "notes")
    notification = (
        "<NotificationConfiguration><QueueConfiguration><Event>s3:ObjectCreated:*</Event>"
        "<Queue>arn:aws:sqs:us-east-1:000000000000:jobs</Queue>"
        "</QueueConfiguration></NotificationConfiguration>"
    )
    await s3(sandbox, "PUT", "notes?notification=", "--data-binary", notification)
    receive = {"QueueUrl": f"{ENDPOINT}/000000000000/jobs", "WaitTimeSeconds": 10}

    assert "s3:TestEvent" in await rpc(sandbox, "sqs", "AmazonSQS.ReceiveMessage", receive)
    assert [call for call, _ in await logged(sandbox)] == [
        "sqs.CreateQueue",
        "s3.CreateBucket",
        "s3.PutBucketNotificationConfiguration",
        "sqs.ReceiveMessage",
    ]


async def test_localstacks_internal_header_hides_nothing(sandbox):
    await s3(sandbox, "PUT", "notes", "-H", "x-localstack-data: {}")

    assert await logged(sandbox) == [("s3.CreateBucket", None)]


async def test_a_call_to_a_queues_own_address_is_logged(sandbox):
    await rpc(sandbox, "sqs", "AmazonSQS.CreateQueue", {"QueueName": "jobs"})
    await run(sandbox, f"curl -s '{ENDPOINT}/000000000000/jobs?Action=DeleteQueue'")

    assert await logged(sandbox, 1) == [("sqs.DeleteQueue", None)]


async def test_the_call_that_is_logged_is_the_call_that_runs(sandbox):
    await query(sandbox, "iam", "Action=CreateGroup&GroupName=team&Version=2010-05-08")
    form = "Action=DeleteGroup&GroupName=team&Version=2010-05-08"
    await run(sandbox, curl("iam", f"{ENDPOINT}/?Action=GetGroup", "--data", form))

    gone = (await sandbox.cloud.call("iam", "GetGroup", {"GroupName": "team"})).error is not None
    assert await logged(sandbox, 1) == [("iam.DeleteGroup" if gone else "iam.GetGroup", None)]


async def test_a_flood_pushes_out_only_itself(sandbox):
    await s3(sandbox, "PUT", "notes")
    await s3(sandbox, "DELETE", "notes")
    await s3(sandbox, "DELETE", f"none-[1-{MAX_CALLS + 10}]")

    calls = await logged(sandbox)

    assert await buckets(sandbox) == []
    assert calls[:2] == [("s3.CreateBucket", None), ("s3.DeleteBucket", None)]
    assert len(calls) == MAX_CALLS + 1
    assert await sandbox.cloud.position() == MAX_CALLS + 12


def test_deletions_are_refused_before_one_is_forgotten():
    log = CallLog()
    for number in range(MAX_DELETIONS):
        assert log.has_room_for("DeleteBucket")
        log.add("s3", "DeleteBucket", {"Bucket": str(number)}, None)

    assert not log.has_room_for("DeleteBucket")
    assert log.has_room_for("CreateBucket")
    assert log.after(0)[0].parameters == {"Bucket": "0"}


VALUES = st.recursive(
    st.text() | st.integers() | st.floats() | st.datetimes() | st.just("x" * 5000),
    lambda inner: st.lists(inner).map(lambda items: items * 50) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(VALUES)
def test_logged_parameters_are_small_json_and_keep_the_resources_name(padding):
    parameters = abridge({"Padding": padding, "Bucket": "notes"})

    assert parameters["Bucket"] == "notes"
    assert len(json.dumps(parameters, allow_nan=False, ensure_ascii=False)) < 16_000

import collections

import pytest

from sandbox.cloud import Fault
from sandbox.errors import Refused
from sandbox.spec import SandboxSpec
from tests.sandbox.cloud.student import (
    ENDPOINT,
    buckets,
    curl,
    logged,
    query,
    rpc,
    run,
    s3,
    terraform,
)

ONE_OF_EACH_PROTOCOL = """
resource "aws_s3_bucket" "a" { bucket = "notes" }
resource "aws_sns_topic" "a" { name = "news" }
resource "aws_cloudwatch_log_group" "a" { name = "app" }
resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }
"""
CODES = {
    "quota": ["TooManyBuckets", "TopicLimitExceeded", "LimitExceededException", "VpcLimitExceeded"],
    "throttling": ["SlowDown", "Throttling", "ThrottlingException", "RequestLimitExceeded"],
    "expired_credentials": ["ExpiredToken", "ExpiredTokenException", "RequestExpired"],
    "conflict": ["BucketAlreadyExists", "ConcurrentAccess", "IncorrectState"],
}


async def test_a_quota_counts_live_objects_until_cleared(sandbox):
    await s3(sandbox, "PUT", "older")
    await sandbox.cloud.add_faults([Fault(kind="quota", call="s3.CreateBucket", limit=2)])

    await s3(sandbox, "PUT", "second")
    assert "TooManyBuckets" in await s3(sandbox, "PUT", "third")
    await s3(sandbox, "DELETE", "older")
    await s3(sandbox, "PUT", "third")
    assert "TooManyBuckets" in await s3(sandbox, "PUT", "fourth")
    await sandbox.cloud.clear_faults()
    await s3(sandbox, "PUT", "fifth")

    assert await buckets(sandbox) == ["fifth", "second", "third"]


async def test_a_quota_holds_against_parallel_creates(sandbox):
    await sandbox.cloud.add_faults([Fault(kind="quota", call="s3.CreateBucket", limit=3)])

    await s3(sandbox, "PUT", "bucket-[1-12]", "--parallel", "--parallel-immediate")

    assert len(await buckets(sandbox)) == 3


async def test_a_fault_begins_after_some_calls_and_strikes_so_many(sandbox):
    await sandbox.cloud.add_faults([Fault(kind="conflict", call="s3.Create*", after=1, times=2)])

    await s3(sandbox, "GET", "")
    await s3(sandbox, "PUT", "bucket-[1-4]")

    assert await buckets(sandbox) == ["bucket-1", "bucket-4"]


async def test_each_service_has_its_own_word_for_expired_credentials(sandbox):
    await sandbox.cloud.add_faults([Fault(kind="expired_credentials")])

    await s3(sandbox, "GET", "")
    await query(sandbox, "ec2", "Action=DescribeVpcs&Version=2016-11-15")
    await rpc(sandbox, "dynamodb", "DynamoDB_20120810.ListTables", {})

    errors = [error for _, error in await logged(sandbox)]
    assert errors == ["ExpiredToken", "RequestExpired", "ExpiredTokenException"]


async def test_a_delay_holds_the_student_but_neither_checks_nor_snapshots(sandbox):
    await sandbox.cloud.add_faults([Fault(kind="delay", call="s3.ListBuckets", seconds=200)])

    await run(sandbox, curl("s3", "--max-time", "1", ENDPOINT), exit_code=28)

    assert await buckets(sandbox) == []
    assert await sandbox.cloud.snapshot()


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        (Fault(kind="quota", call="s3.CreateBucket"), "needs a `limit`"),
        (Fault(kind="quota", call="s3.PutObject", limit=1), "has no quota"),
        (Fault(kind="delay"), "needs `seconds`"),
    ],
)
async def test_a_fault_that_cannot_work_is_refused(sandbox, fault, says):
    with pytest.raises(Refused, match=says):
        await sandbox.cloud.add_faults([fault])


async def test_terraform_recovers_from_passing_throttling(sandbox):
    await sandbox.cloud.add_faults([Fault(kind="throttling", call="sns.CreateTopic", times=50)])

    await terraform(sandbox, 'resource "aws_sns_topic" "a" { name = "news" }')

    attempts = [error for call, error in await logged(sandbox) if call == "sns.CreateTopic"]
    assert attempts == ["Throttling", "Throttling", "Throttling", None]


async def assert_terraform_gives_up(sandbox, kind):
    limit = 0 if kind == "quota" else None
    await sandbox.cloud.add_faults([Fault(kind=kind, call="*.Create*", limit=limit)])

    output = await terraform(sandbox, ONE_OF_EACH_PROTOCOL, exit_code=1)

    for code in CODES[kind]:
        assert f"{code}:" in output
    attempts = collections.Counter(call for call, error in await logged(sandbox) if error)
    assert max(attempts.values()) <= 3


@pytest.mark.parametrize(
    "kind", [k if k == "throttling" else pytest.param(k, marks=pytest.mark.slow) for k in CODES]
)
async def test_terraform_gives_up_on_a_lasting_fault_by_the_third_attempt(sandbox, kind):
    await assert_terraform_gives_up(sandbox, kind)


@pytest.mark.slow
@pytest.mark.parametrize("provider", ["aws 4", "aws 6"])
async def test_other_providers_give_up_too(fleet, provider):
    async with fleet.sandbox(SandboxSpec(providers=(provider,))) as sandbox:
        await assert_terraform_gives_up(sandbox, "throttling")

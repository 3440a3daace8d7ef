import pytest

from sandbox.cloud import Fault
from sandbox.errors import Refused
from sandbox.guest.localstack.offer import SERVICES
from sandbox.guest.localstack.values import MAX_BODY
from tests.sandbox.cloud.student import buckets, logged, rpc, run, s3, terraform


async def test_a_result_is_json_values_with_the_body_as_text(sandbox):
    await s3(sandbox, "PUT", "notes")
    await s3(sandbox, "PUT", "notes/a.txt", "--data-binary", "zażółć")

    answer = await sandbox.cloud.call("s3", "GetObject", {"Bucket": "notes", "Key": "a.txt"})

    assert answer.result["Body"] == "zażółć"
    assert answer.result["LastModified"].endswith("+00:00")
    assert "ResponseMetadata" not in answer.result


async def test_a_large_body_is_cut(sandbox):
    await s3(sandbox, "PUT", "notes")
    await run(sandbox, f"yes | head -c {2 * MAX_BODY} > big")
    await s3(sandbox, "PUT", "notes/big", "--data-binary", "@big")

    answer = await sandbox.cloud.call("s3", "GetObject", {"Bucket": "notes", "Key": "big"})

    assert (len(answer.result["Body"]), answer.result["ContentLength"]) == (MAX_BODY, 2 * MAX_BODY)


async def test_an_aws_error_is_an_answer(sandbox):
    answer = await sandbox.cloud.call("s3", "GetBucketTagging", {"Bucket": "absent"})

    assert (answer.error, answer.message) == ("NoSuchBucket", "The specified bucket does not exist")


async def test_text_is_coerced_by_the_operations_shape(sandbox):
    await s3(sandbox, "PUT", "007")
    await s3(sandbox, "PUT", "007/[10-12]", "--data-binary", "x")
    parameters = {"Bucket": "007", "MaxKeys": "2", "FetchOwner": "yes", "Prefix": 1}

    answer = await sandbox.cloud.call("s3", "ListObjectsV2", parameters)

    assert [item["Key"] for item in answer.result["Contents"]] == ["10", "11"]
    assert "Owner" in answer.result["Contents"][0]


async def test_a_call_sees_the_region_asked_for(sandbox):
    await run(sandbox, "aws sns create-topic --name news --region eu-west-1")

    there = await sandbox.cloud.call("sns", "ListTopics", {}, "eu-west-1")
    here = await sandbox.cloud.call("sns", "ListTopics", {})

    assert (len(there.result["Topics"]), len(here.result["Topics"])) == (1, 0)


@pytest.mark.parametrize(
    ("service", "operation", "parameters", "says"),
    [
        ("s3", "CreateBucket", {"Bucket": "notes"}, "writes"),
        ("sqs", "ReceiveMessage", {"QueueUrl": "jobs"}, "writes"),
        ("s3", "GetBucket", {}, "no operation 'GetBucket'"),
        ("s4", "ListBuckets", {}, "no service 's4'"),
        ("s3", "GetBucketTagging", {}, "Missing required parameter"),
        ("s3", "ListObjectsV2", {"Bucket": "notes", "MaxKeys": "many"}, "MaxKeys"),
    ],
)
async def test_a_wrong_call_is_refused_with_the_cause(
    sandbox, service, operation, parameters, says
):
    with pytest.raises(Refused, match=says):
        await sandbox.cloud.call(service, operation, parameters)


async def test_a_marked_call_only_reads_and_is_unlogged_and_free_of_faults(sandbox):
    await sandbox.cloud.add_faults([Fault(kind="expired_credentials")])
    marked = ["--user-agent", f"tool/1 app/{await sandbox.cloud.mark()}"]

    assert "ListAllMyBucketsResult" in await s3(sandbox, "GET", "", *marked)
    assert "A check may only read" in await s3(sandbox, "PUT", "notes", *marked)
    assert await buckets(sandbox) == []
    assert await logged(sandbox) == []


async def test_the_engine_and_the_cli_carry_the_mark_in_the_probe(sandbox):
    await terraform(sandbox, 'resource "aws_s3_bucket" "notes" { bucket = "notes" }')
    position = await sandbox.cloud.position()

    async with sandbox.probe.copy(await sandbox.workspace.capture()) as copy:
        destroy = await copy.run("terraform init && terraform destroy -auto-approve -no-color")
        remove = await copy.run("aws s3 rb s3://notes")

    assert b"1 to destroy" in destroy.stdout
    assert b"A check may only read" in destroy.stderr
    assert b"A check may only read" in remove.stderr
    assert await logged(sandbox, position) == []


async def test_what_needs_a_download_or_docker_fails_with_the_cause(sandbox):
    output = await rpc(sandbox, "firehose", "Firehose_20150804.ListDeliveryStreams", {})

    assert "This sandbox has no firehose service" in output
    assert "would run a container" in await run(
        sandbox, "curl -s -X POST http://localhost:4566/2015-03-31/functions/hello/invocations"
    )


LISTINGS = {
    "acm": "ListCertificates",
    "apigateway": "GetRestApis",
    "autoscaling": "DescribeAutoScalingGroups",
    "cloudwatch": "DescribeAlarms",
    "dynamodb": "ListTables",
    "dynamodbstreams": "ListStreams",
    "ec2": "DescribeVpcs",
    "ecr": "DescribeRepositories",
    "ecs": "ListClusters",
    "elb": "DescribeLoadBalancers",
    "elbv2": "DescribeLoadBalancers",
    "events": "ListRules",
    "iam": "ListRoles",
    "kinesis": "ListStreams",
    "kms": "ListKeys",
    "lambda": "ListFunctions",
    "logs": "DescribeLogGroups",
    "rds": "DescribeDBInstances",
    "resource-groups": "ListGroups",
    "resourcegroupstaggingapi": "GetTagKeys",
    "route53": "ListHostedZones",
    "s3": "ListBuckets",
    "s3control": "GetPublicAccessBlock",
    "secretsmanager": "ListSecrets",
    "ses": "ListIdentities",
    "sns": "ListTopics",
    "sqs": "ListQueues",
    "ssm": "DescribeParameters",
    "sts": "GetCallerIdentity",
}


@pytest.mark.slow
async def test_every_service_on_offer_answers_and_survives_a_snapshot(sandbox):
    for service in SERVICES:
        parameters = {"AccountId": "000000000000"} if service == "s3control" else {}
        answer = await sandbox.cloud.call(service, LISTINGS[service], parameters)
        assert answer.error in (None, "NoSuchPublicAccessBlockConfiguration"), service

    await sandbox.cloud.restore(await sandbox.cloud.snapshot())

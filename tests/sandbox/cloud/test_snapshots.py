import base64
import json

import pytest

from sandbox.cloud import UNTOUCHED, Fault
from sandbox.errors import NoRoom, Refused
from sandbox.spec import SandboxSpec
from tests.sandbox.cloud.student import ENDPOINT, buckets, logged, query, rpc, run, s3

VERSIONING = "<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>"


async def test_a_restore_brings_back_resources_calls_and_faults_and_drops_the_rest(sandbox):
    await s3(sandbox, "PUT", "kept")
    await sandbox.cloud.add_faults([Fault(kind="quota", call="s3.CreateBucket", limit=1)])
    snapshot = await sandbox.cloud.snapshot()
    await sandbox.cloud.clear_faults()
    await s3(sandbox, "DELETE", "kept")
    await s3(sandbox, "PUT", "later")
    await query(sandbox, "iam", "Action=CreateUser&UserName=later&Version=2010-05-08")

    await sandbox.cloud.restore(snapshot)

    assert await buckets(sandbox) == ["kept"]
    assert (await sandbox.cloud.call("iam", "ListUsers", {})).result["Users"] == []
    assert await logged(sandbox) == [("s3.CreateBucket", None)]
    assert "TooManyBuckets" in await s3(sandbox, "PUT", "later")
    assert await sandbox.cloud.position() == 2


async def test_data_survives_into_a_fresh_sandbox(fleet, sandbox):
    await s3(sandbox, "PUT", "notes")
    await s3(sandbox, "PUT", "notes?versioning=", "--data-binary", VERSIONING)
    for text in ("first", "second"):
        await s3(sandbox, "PUT", "notes/a", "--data-binary", text)
    await s3(sandbox, "DELETE", "notes/a")
    await run(sandbox, "head -c 9M /dev/urandom > big && aws s3 cp --quiet big s3://notes/big")
    digest = await run(sandbox, "md5sum < big")
    queue = {"QueueUrl": f"{ENDPOINT}/000000000000/jobs"}
    await rpc(sandbox, "sqs", "AmazonSQS.CreateQueue", {"QueueName": "jobs"})
    await rpc(sandbox, "sqs", "AmazonSQS.SendMessage", queue | {"MessageBody": "waiting"})
    key = json.loads(await rpc(sandbox, "kms", "TrentService.CreateKey", {}))["KeyMetadata"]
    secret = {"KeyId": key["KeyId"], "Plaintext": base64.b64encode(b"secret").decode()}
    sealed = json.loads(await rpc(sandbox, "kms", "TrentService.Encrypt", secret))
    before = await sandbox.cloud.call("s3", "ListObjectVersions", {"Bucket": "notes"})

    async with fleet.sandbox(SandboxSpec(localstack=sandbox.spec.localstack)) as fresh:
        await fresh.cloud.restore(await sandbox.cloud.snapshot())

        assert await fresh.cloud.call("s3", "ListObjectVersions", {"Bucket": "notes"}) == before
        versions = [item["VersionId"] for item in before.result["Versions"] if item["Key"] == "a"]
        texts = [await s3(fresh, "GET", f"notes/a?versionId={version}") for version in versions]
        assert texts == ["second", "first"]
        assert await run(fresh, f"curl -s {ENDPOINT}/notes/big | md5sum") == digest
        assert "waiting" in await rpc(fresh, "sqs", "AmazonSQS.ReceiveMessage", queue)
        assert secret["Plaintext"] in await rpc(fresh, "kms", "TrentService.Decrypt", sealed)
        assert await fresh.cloud.mark() != await sandbox.cloud.mark()


async def test_snapshots_are_whole_while_calls_run(sandbox):
    script = f"curl -s -X PUT --parallel '{ENDPOINT}/bucket-[1-300]'"
    async with sandbox.workspace.start(["bash", "-c", script]) as program:
        snapshots = []
        while await sandbox.cloud.position() < 300:
            snapshots.append(await sandbox.cloud.snapshot())
        await program.wait()

    for snapshot in snapshots[-5:]:
        await sandbox.cloud.restore(snapshot)
        assert len(await buckets(sandbox)) == await sandbox.cloud.position()


async def test_a_cloud_past_the_limit_is_refused_until_it_shrinks(sandbox):
    await s3(sandbox, "PUT", "notes")
    await run(sandbox, f"head -c 49M /dev/zero | curl -s -T - {ENDPOINT}/notes/big")

    with pytest.raises(NoRoom, match="at most 48 MiB"):
        await sandbox.cloud.snapshot()
    await s3(sandbox, "DELETE", "notes/big")
    assert len(await sandbox.cloud.snapshot()) < 50_000


async def test_the_untouched_snapshot_empties_the_cloud_and_its_log(sandbox):
    await s3(sandbox, "PUT", "notes")

    await sandbox.cloud.restore(UNTOUCHED)

    assert await sandbox.cloud.position() == 0
    assert await buckets(sandbox) == []


async def test_a_damaged_snapshot_changes_nothing(sandbox):
    snapshot = await sandbox.cloud.snapshot()
    await s3(sandbox, "PUT", "notes")

    with pytest.raises(Refused, match="damaged"):
        await sandbox.cloud.restore(snapshot[:-20])
    assert await buckets(sandbox) == ["notes"]

"""What a student does in these tests. curl stands in for the AWS CLI, which is slow to start."""

import json
import shlex

ENDPOINT = "http://localhost:4566"


async def run(sandbox, script, exit_code=0, timeout=600):
    done = await sandbox.workspace.run(script, timeout=timeout)
    output = (done.stdout + done.stderr).decode(errors="replace")
    assert not done.timed_out, output
    assert done.exit_code == exit_code, output
    return output


def curl(service, *args):
    signed = ["--aws-sigv4", f"aws:amz:us-east-1:{service}", "--user", "test:test"]
    return shlex.join(["curl", "--silent", "--show-error", *signed, *args])


async def s3(sandbox, method, path, *args):
    plain = ["-H", "Content-Type: text/plain"]
    return await run(sandbox, curl("s3", "-X", method, f"{ENDPOINT}/{path}", *plain, *args))


async def query(sandbox, service, form, *args):
    return await run(sandbox, curl(service, ENDPOINT, "--data", form, *args))


async def rpc(sandbox, service, target, body, *args):
    headers = ["-H", f"X-Amz-Target: {target}", "-H", "Content-Type: application/x-amz-json-1.0"]
    return await run(sandbox, curl(service, *headers, "--data", json.dumps(body), *args, ENDPOINT))


async def terraform(sandbox, configuration, commands="apply -auto-approve", **options):
    await sandbox.workspace.write_file("main.tf", configuration.encode())
    script = f"terraform init -no-color && terraform {commands} -no-color"
    return await run(sandbox, script, **options)


async def buckets(sandbox):
    answer = await sandbox.cloud.call("s3", "ListBuckets", {})
    return sorted(bucket["Name"] for bucket in answer.result["Buckets"])


async def logged(sandbox, after=0):
    calls = await sandbox.cloud.calls(after)
    return [(f"{call.service}.{call.operation}", call.error) for call in calls]

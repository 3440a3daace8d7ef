import json

import pytest

from sandbox.spec import SandboxSpec
from tests.sandbox.cloud.student import ENDPOINT, buckets, curl, logged, run, s3, terraform

HOSTS = ["localhost", "localstack", "host.docker.internal", "localhost.localstack.cloud"]
BUCKET = """
resource "aws_s3_bucket" "notes" {
  bucket = "notes"
  tags   = { Team = "platform" }
}
"""
PASTED = {
    "subdomains": """
provider "aws" {
  access_key                  = "mock_access_key"
  secret_key                  = "mock_secret_key"
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  endpoints { s3 = "http://s3.localhost.localstack.cloud:4566" }
}
""",
    "paths": """
provider "aws" {
  region            = "us-east-1"
  s3_use_path_style = true
  endpoints {
    s3  = "http://127.0.0.1:4566"
    sts = "http://127.0.0.1:4566"
    iam = "http://localhost:4566"
  }
}
""",
    "numbers": """
provider "aws" {
  endpoints {
    s3        = "http://127.0.0.1:4566"
    s3control = "http://127.0.0.1:4566"
  }
}
""",
}
PASTED_BACKEND = """
    region                      = "us-east-1"
    access_key                  = "test"
    secret_key                  = "test"
    endpoint                    = "http://localhost:4566"
    dynamodb_endpoint           = "http://localhost:4566"
    force_path_style            = true
    skip_credentials_validation = true
    skip_metadata_api_check     = true
"""
LOCK_TABLE = (
    "aws dynamodb create-table --table-name locks --billing-mode PAY_PER_REQUEST"
    " --attribute-definitions AttributeName=LockID,AttributeType=S"
    " --key-schema AttributeName=LockID,KeyType=HASH"
)


@pytest.mark.parametrize(
    "url",
    [
        *(f"http://{host}:4566/my.notes" for host in [*HOSTS, "127.0.0.1", "s3.localhost"]),
        *(f"http://my.notes.{host}:4566" for host in HOSTS),
        "http://s3.localhost.localstack.cloud:4566/my.notes",
        "http://my.notes.s3.localhost.localstack.cloud:4566",
        "https://my.notes.s3.localhost.localstack.cloud:4566",
        "https://s3.us-east-1.amazonaws.com/my.notes",
        "https://my.notes.s3.amazonaws.com",
    ],
)
async def test_every_usual_spelling_reaches_the_same_object(sandbox, url):
    await s3(sandbox, "PUT", "my.notes")
    await s3(sandbox, "PUT", "my.notes/a.txt", "--data-binary", "found")

    assert await run(sandbox, f"{curl('s3', f'{url}/a.txt')} --cacert $SSL_CERT_FILE") == "found"


async def test_other_names_do_not_resolve(sandbox):
    assert "Could not resolve host" in await run(sandbox, "curl -sS http://nowhere.invalid", 6)


async def test_a_bucket_serves_its_website(sandbox):
    index = "<IndexDocument><Suffix>index.html</Suffix></IndexDocument>"
    website = f"<WebsiteConfiguration>{index}</WebsiteConfiguration>"
    await s3(sandbox, "PUT", "site")
    await s3(sandbox, "PUT", "site/index.html", "--data-binary", "welcome")
    await s3(sandbox, "PUT", "site?website=", "--data-binary", website)

    url = "http://site.s3-website.localhost.localstack.cloud:4566/"
    assert await run(sandbox, f"curl -s {url}") == "welcome"


async def test_health_answers(sandbox):
    health = json.loads(await run(sandbox, f"curl -s {ENDPOINT}/_localstack/health"))

    assert health["services"]["s3"] == "running"
    assert health["version"].startswith(sandbox.spec.localstack)


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "_localstack/health"),
        ("GET", "_localstack/diagnose"),
        ("POST", "_localstack/config"),
        ("DELETE", "_aws/ses"),
        ("POST", "moto-api/reset"),
    ],
)
async def test_admin_endpoints_are_closed(sandbox, method, path):
    await s3(sandbox, "PUT", "notes")
    body = '{"action": "kill"}'

    assert "closed" in await run(sandbox, f"curl -s -X {method} -d '{body}' {ENDPOINT}/{path}")
    await s3(sandbox, method, path, "--data", body)
    assert await buckets(sandbox) == ["notes"]


async def test_the_cli_works_with_no_settings(sandbox):
    script = "aws s3 mb s3://notes && echo hi > a && aws s3 cp --quiet a s3://notes/a"

    assert " 3 a\n" in await run(sandbox, f"{script} && aws s3 ls s3://notes")


@pytest.mark.parametrize(
    "settings", ["", pytest.param(PASTED_BACKEND, marks=pytest.mark.slow)], ids=["bare", "pasted"]
)
async def test_the_s3_backend_keeps_state_under_a_dynamodb_lock(sandbox, settings):
    await s3(sandbox, "PUT", "state")
    await run(sandbox, LOCK_TABLE)
    backend = f'bucket = "state"\nkey = "lab"\ndynamodb_table = "locks"\n{settings}'

    await terraform(
        sandbox, f'terraform {{\nbackend "s3" {{\n{backend}\n}}\n}}\noutput "a" {{ value = 42 }}'
    )

    state = await sandbox.cloud.call("s3", "GetObject", {"Bucket": "state", "Key": "lab"})
    assert json.loads(state.result["Body"])["outputs"]["a"]["value"] == 42
    assert ("dynamodb.DeleteItem", None) in await logged(sandbox)
    item = '{"LockID": {"S": "state/lab"}}'
    await run(sandbox, f"aws dynamodb put-item --table-name locks --item '{item}'")
    assert "Error acquiring the state lock" in await run(sandbox, "terraform plan", 1)


@pytest.mark.parametrize(
    ("provider", "localstack", "block"),
    [
        ("aws 5", "4.14", "subdomains"),
        pytest.param("aws 4", "4.14", "paths", marks=pytest.mark.slow),
        pytest.param("aws 6", "4.14", "subdomains", marks=pytest.mark.slow),
        pytest.param("aws 6", "4.14", "numbers", marks=pytest.mark.slow),
        pytest.param("aws 6", "3.8", "paths", marks=pytest.mark.slow),
    ],
)
async def test_a_pasted_provider_block_applies_and_plans_clean(fleet, provider, localstack, block):
    async with fleet.sandbox(SandboxSpec(providers=(provider,), localstack=localstack)) as sandbox:
        await terraform(sandbox, PASTED[block] + BUCKET)
        await run(sandbox, "terraform plan -detailed-exitcode")

        tags = await sandbox.cloud.call("s3", "GetBucketTagging", {"Bucket": "notes"})
        assert tags.result == {"TagSet": [{"Key": "Team", "Value": "platform"}]}


async def test_s3_control_and_s3_share_a_buckets_tags(sandbox):
    await s3(sandbox, "PUT", "notes")
    resource = "v20180820/tags/arn%3Aaws%3As3%3A%3A%3Anotes"
    account = ["-H", "x-amz-account-id: 000000000000"]
    tags = "".join(f"<Tag><Key>{key}</Key><Value>yes</Value></Tag>" for key in ("Kept", "Gone"))
    request = f"<TagResourceRequest><Tags>{tags}</Tags></TagResourceRequest>"

    await s3(sandbox, "POST", resource, *account, "--data-binary", request)
    await s3(sandbox, "DELETE", f"{resource}?tagKeys=Gone", *account)

    answer = await sandbox.cloud.call("s3", "GetBucketTagging", {"Bucket": "notes"})
    assert answer.result == {"TagSet": [{"Key": "Kept", "Value": "yes"}]}
    assert "<Key>Kept</Key>" in await s3(sandbox, "GET", resource, *account)

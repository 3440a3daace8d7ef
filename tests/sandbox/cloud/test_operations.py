import subprocess
import sys

import botocore.session
import pytest

from sandbox.guest.localstack.offer import NEEDS_DOCKER, SERVICES
from sandbox.guest.localstack.operations import writes
from sandbox.guest.localstack.quotas import QUOTAS

SESSION = botocore.session.get_session()


@pytest.mark.parametrize(
    "call",
    [
        "s3.HeadBucket",
        "s3.GetBucketTagging",
        "dynamodb.Query",
        "dynamodb.BatchGetItem",
        "dynamodb.TransactGetItems",
        "logs.FilterLogEvents",
        "kms.Decrypt",
        "sts.AssumeRole",
    ],
)
def test_a_refresh_may_read(call):
    assert not writes(*call.split("."))


@pytest.mark.parametrize(
    "call",
    [
        "s3.DeleteBucket",
        "sqs.ReceiveMessage",
        "dynamodb.BatchWriteItem",
        "dynamodb.ExecuteStatement",
        "iam.GenerateCredentialReport",
        "lambda.Invoke",
        "license-manager.CheckoutLicense",
        "stepfunctions.GetActivityTask",
        "s3.SomethingNew",
    ],
)
def test_whatever_can_change_something_writes(call):
    assert writes(*call.split("."))


@pytest.mark.parametrize("service", ["s3", "lambda", "apigateway", "route53"])
def test_the_classification_agrees_with_http_methods(service):
    model = SESSION.get_service_model(service)
    for name in model.operation_names:
        method = model.operation_model(name).http["method"]
        if method != "POST":
            assert writes(service, name) == (method not in ("GET", "HEAD")), name


def test_the_tables_name_real_calls():
    for call in [*QUOTAS, *NEEDS_DOCKER]:
        service, operation = call.split(".")
        assert service in SERVICES
        assert operation in SESSION.get_service_model(service).operation_names


def test_the_host_can_import_the_tables_with_nothing_installed():
    imports = "from sandbox.guest.localstack import offer, operations, quotas"
    subprocess.run([sys.executable, "-S", "-c", imports], check=True)

"""What must be settled before the rest of LocalStack is imported."""

import logging
import os
import secrets
import warnings
from pathlib import Path

from sandbox.guest.localstack import moto_backends, slimming

CACHE = Path.home() / "cache"
"""Filled by the first start and shared by all later sandboxes, so it holds nothing private."""

_SETTINGS = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "DISABLE_BOTO_RETRIES": "1",
    "DISABLE_EVENTS": "1",
    "DNS_ADDRESS": "0",
    # A crash is answered with 501. Terraform retries a 500 for many minutes.
    "FAIL_FAST": "1",
    "FILESYSTEM_ROOT": "/tmp/localstack",
    "LOCALSTACK_INFRA_PROCESS": "1",
    "OVERRIDE_IN_DOCKER": "0",
    "SKIP_SSL_CERT_DOWNLOAD": "1",
    "SQS_DISABLE_CLOUDWATCH_METRICS": "1",
}


def configure() -> None:
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(_SETTINGS)
    logging.basicConfig(level=logging.ERROR)

    warnings.filterwarnings("ignore", ".*service_identity")  # it is for TLS clients
    slimming.share_service_models()
    slimming.skip_openapi_validation()

    from localstack import config

    config.is_in_docker = False
    config.dirs = config.Directories.for_host()
    config.dirs.cache = str(CACHE)
    config.dirs.mkdirs()

    from localstack.aws import connect

    # LocalStack trusts any request with this header to be its own, so the name becomes a secret.
    connect.INTERNAL_REQUEST_PARAMS_HEADER = f"x-localstack-{secrets.token_hex(12)}"
    slimming.defer_instance_offerings()
    moto_backends.patch()

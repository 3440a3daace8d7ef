"""The AWS settings of the workspace and the probe."""

from sandbox.guest.layout import LOCALSTACK_CACHE

PORT = 4566
REGION = "us-east-1"
AUTHORITY_FILE = "authority.pem"

VARIABLES: dict[str, str] = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_REGION": REGION,
    "AWS_DEFAULT_REGION": REGION,
    "AWS_ENDPOINT_URL": f"http://localhost:{PORT}",
    # Provider 4 ignores the endpoint and calls AWS's own names, which the cloud serves over TLS.
    # Not AWS_CA_BUNDLE: with that, a running provider cannot be configured a second time.
    "SSL_CERT_FILE": f"{LOCALSTACK_CACHE}/{AUTHORITY_FILE}",
    "REQUESTS_CA_BUNDLE": f"{LOCALSTACK_CACHE}/{AUTHORITY_FILE}",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_PAGER": "",
    # LocalStack 3.8 predates the checksum that newer clients add to every upload.
    "AWS_REQUEST_CHECKSUM_CALCULATION": "when_required",
}

"""Which AWS operations write. Lint imports this on the host, so it depends on nothing."""

import re

_READING_VERB = re.compile(
    r"(Batch|Transact|Admin)?"
    r"(Check|Describe|Estimate|Filter|Get|Head|List|Lookup|Preview|Query|Scan|Search|Select"
    r"|Simulate|Validate)(?![a-z])"
)

_WRITES_DESPITE_THE_VERB = {
    "cognito-identity.GetId",
    "cognito-identity.GetOpenIdTokenForDeveloperIdentity",
    "cognito-idp.GetUserAttributeVerificationCode",
    "license-manager.CheckInLicense",
    "stepfunctions.GetActivityTask",
}

_READS_DESPITE_THE_VERB = {
    "acm.ExportCertificate",
    "events.TestEventPattern",
    "kms.Decrypt",
    "kms.Encrypt",
    "kms.GenerateDataKey",
    "kms.GenerateDataKeyWithoutPlaintext",
    "kms.GenerateMac",
    "kms.GenerateRandom",
    "kms.ReEncrypt",
    "kms.Sign",
    "kms.Verify",
    "kms.VerifyMac",
    "logs.TestMetricFilter",
    "rds.DownloadDBLogFilePortion",
    "route53.TestDNSAnswer",
    "s3.CreateSession",
    # A provider with `assume_role` cannot refresh without a session, and no resource changes.
    "sts.AssumeRole",
    "sts.AssumeRoleWithSAML",
    "sts.AssumeRoleWithWebIdentity",
    "sts.DecodeAuthorizationMessage",
}


def writes(service: str, operation: str) -> bool:
    """Whether a call such as `s3`, `PutObject` can change anything. An unknown verb can."""
    name = f"{service}.{operation}"
    if _READING_VERB.match(operation):
        return name in _WRITES_DESPITE_THE_VERB
    return name not in _READS_DESPITE_THE_VERB

"""The error that each real service gives for each kind of fault."""

from fnmatch import fnmatchcase
from typing import NamedTuple


class Error(NamedTuple):
    code: str
    status: int
    message: str


_RATE = "Rate exceeded"
_EXPIRED = "The security token included in the request is expired"
_TAKEN = "A resource with this name already exists."
_BUSY = "Another operation on this resource is in progress."

# The first pattern that matches `protocol:service.Operation` wins.
_ERRORS = {
    "throttling": {
        "*:s3.*": Error("SlowDown", 503, "Please reduce your request rate."),
        "*:ec2.*": Error("RequestLimitExceeded", 503, "Request limit exceeded."),
        "*:sqs.*": Error("RequestThrottled", 400, "Request is throttled."),
        "rest-json:*": Error("TooManyRequestsException", 429, _RATE),
        "json:*": Error("ThrottlingException", 400, _RATE),
        "*": Error("Throttling", 400, _RATE),
    },
    "expired_credentials": {
        "*:s3.*": Error("ExpiredToken", 400, "The provided token has expired."),
        "*:ec2.*": Error("RequestExpired", 400, "Request has expired."),
        "*:sqs.*": Error("ExpiredToken", 403, _EXPIRED),
        "*json:*": Error("ExpiredTokenException", 400, _EXPIRED),
        "*": Error("ExpiredToken", 403, _EXPIRED),
    },
    "conflict": {
        "*:s3.CreateBucket": Error(
            "BucketAlreadyExists", 409, "The requested bucket name is not available."
        ),
        "*:s3.*": Error("OperationAborted", 409, _BUSY),
        "*:ec2.CreateSecurityGroup": Error("InvalidGroup.Duplicate", 400, _TAKEN),
        "*:ec2.Delete*": Error("DependencyViolation", 400, "The resource has a dependent object."),
        "*:ec2.*": Error("IncorrectState", 400, _BUSY),
        "*:iam.Create*": Error("EntityAlreadyExists", 409, _TAKEN),
        "*:iam.Delete*": Error("DeleteConflict", 409, "The entity has others attached to it."),
        "*:iam.*": Error("ConcurrentModification", 409, _BUSY),
        "*:rds.CreateDBInstance": Error("DBInstanceAlreadyExists", 400, _TAKEN),
        "*:rds.*": Error("InvalidDBInstanceState", 400, _BUSY),
        "*:sqs.CreateQueue": Error("QueueAlreadyExists", 400, _TAKEN),
        "*:sns.*": Error("ConcurrentAccess", 400, _BUSY),
        "*:dynamodb.*": Error("ResourceInUseException", 400, _BUSY),
        "*:kinesis.*": Error("ResourceInUseException", 400, _BUSY),
        "*:ecr.CreateRepository": Error("RepositoryAlreadyExistsException", 400, _TAKEN),
        "*:elb*.CreateLoadBalancer": Error("DuplicateLoadBalancerName", 400, _TAKEN),
        "*:elb*": Error("ResourceInUse", 400, _BUSY),
        "*:autoscaling.*": Error("ResourceInUse", 400, _BUSY),
        "*:lambda.*": Error("ResourceConflictException", 409, _BUSY),
        "*:logs.Create*": Error("ResourceAlreadyExistsException", 400, _TAKEN),
        "*:logs.*": Error("OperationAbortedException", 400, _BUSY),
        "*:route53.*": Error("PriorRequestNotComplete", 400, _BUSY),
        "*:secretsmanager.CreateSecret": Error("ResourceExistsException", 400, _TAKEN),
        "*:ssm.PutParameter": Error("ParameterAlreadyExists", 400, _TAKEN),
        "rest-json:*": Error("ConflictException", 409, _BUSY),
        "*": Error("ConcurrentModificationException", 400, _BUSY),
    },
}


def error_for(kind: str, protocol: str, call: str) -> Error:
    errors = _ERRORS[kind].items()
    return next(error for pattern, error in errors if fnmatchcase(f"{protocol}:{call}", pattern))

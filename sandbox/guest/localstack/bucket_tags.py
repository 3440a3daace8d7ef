"""Bucket tags through S3 Control, which AWS provider 6 uses and LocalStack 3.8 lacks."""

from typing import Any

from botocore.exceptions import ClientError
from localstack.aws.api import CommonServiceException
from localstack.aws.connect import connect_to

CALLS = ("s3control.ListTagsForResource", "s3control.TagResource", "s3control.UntagResource")


def answer(context: Any, parameters: Any) -> dict[str, Any]:
    s3 = connect_to(aws_access_key_id=context.account_id, region_name=context.region).s3
    bucket = parameters["ResourceArn"].rpartition(":")[2]
    try:
        tags = s3.get_bucket_tagging(Bucket=bucket)["TagSet"]
    except ClientError as error:
        code, message = error.response["Error"]["Code"], error.response["Error"]["Message"]
        if code != "NoSuchTagSet":
            raise CommonServiceException(code, message, status_code=404) from error
        tags = []
    if context.operation.name == "ListTagsForResource":
        return {"Tags": tags}
    added = parameters.get("Tags") or []
    dropped = {*(parameters.get("TagKeys") or ()), *(tag["Key"] for tag in added)}
    if tags := [tag for tag in tags if tag["Key"] not in dropped] + added:
        s3.put_bucket_tagging(Bucket=bucket, Tagging={"TagSet": tags})
    else:
        s3.delete_bucket_tagging(Bucket=bucket)
    return {}

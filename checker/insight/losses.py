"""What is lost for good when a resource is destroyed."""

from typing import Literal

from checker.evidence.plan import Change

Loss = Literal[
    "bucket", "bucket-if-empty", "content", "database", "disk", "key", "logs", "messages", "secret"
]

_LOSSES: dict[Loss, tuple[str, ...]] = {
    "bucket": ("aws_s3_bucket", "aws_s3_directory_bucket", "yandex_storage_bucket"),
    "content": (
        "aws_ecr_repository",
        "aws_s3_bucket_object",
        "aws_s3_object",
        "local_file",
        "local_sensitive_file",
    ),
    "database": (
        "aws_db_instance",
        "aws_docdb_cluster",
        "aws_dynamodb_table",
        "aws_dynamodb_table_item",
        "aws_elasticache_cluster",
        "aws_elasticache_replication_group",
        "aws_opensearch_domain",
        "aws_rds_cluster",
        "aws_redshift_cluster",
    ),
    "disk": (
        "aws_ebs_snapshot",
        "aws_ebs_volume",
        "aws_efs_file_system",
        "aws_instance",
        "docker_volume",
        "yandex_compute_disk",
        "yandex_compute_instance",
    ),
    "key": ("aws_kms_key", "tls_private_key"),
    "logs": ("aws_cloudwatch_log_group", "aws_cloudwatch_log_stream"),
    "messages": ("aws_kinesis_stream", "aws_sqs_queue"),
    "secret": ("aws_secretsmanager_secret", "aws_ssm_parameter", "random_password"),
}
_BY_TYPE = {type: loss for loss, types in _LOSSES.items() for type in types}


def loss_in(change: Change) -> Loss | None:
    loss = _BY_TYPE.get(change.type) if "delete" in change.change.actions else None
    before = change.change.before
    if loss == "bucket" and isinstance(before, dict) and not before.get("force_destroy"):
        return "bucket-if-empty"
    return loss

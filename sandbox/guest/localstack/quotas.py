"""The calls that can have a quota, and what counts against it. Safe to import on the host."""

from typing import NamedTuple


class Quota(NamedTuple):
    code: str
    things: str
    listing: str
    """The operation of the same service that lists them."""
    live: str
    """JMESPath: those that count. What an account starts with does not."""


QUOTAS = {
    "autoscaling.CreateAutoScalingGroup": Quota(
        "LimitExceeded", "groups", "describe_auto_scaling_groups", "AutoScalingGroups"
    ),
    "dynamodb.CreateTable": Quota("LimitExceededException", "tables", "list_tables", "TableNames"),
    "ec2.AllocateAddress": Quota(
        "AddressLimitExceeded", "addresses", "describe_addresses", "Addresses"
    ),
    "ec2.CreateSecurityGroup": Quota(
        "SecurityGroupLimitExceeded",
        "security groups",
        "describe_security_groups",
        "SecurityGroups[?GroupName != 'default']",
    ),
    "ec2.CreateSubnet": Quota(
        "SubnetLimitExceeded", "subnets", "describe_subnets", "Subnets[?!DefaultForAz]"
    ),
    "ec2.CreateVolume": Quota("VolumeLimitExceeded", "volumes", "describe_volumes", "Volumes"),
    "ec2.CreateVpc": Quota("VpcLimitExceeded", "VPCs", "describe_vpcs", "Vpcs[?!IsDefault]"),
    "ec2.RunInstances": Quota(
        "InstanceLimitExceeded",
        "instances",
        "describe_instances",
        "Reservations[].Instances[] | [?State.Name != 'terminated']",
    ),
    "ecr.CreateRepository": Quota(
        "LimitExceededException", "repositories", "describe_repositories", "repositories"
    ),
    "elbv2.CreateLoadBalancer": Quota(
        "TooManyLoadBalancers", "load balancers", "describe_load_balancers", "LoadBalancers"
    ),
    "iam.CreateGroup": Quota("LimitExceeded", "groups", "list_groups", "Groups"),
    "iam.CreateRole": Quota("LimitExceeded", "roles", "list_roles", "Roles"),
    "iam.CreateUser": Quota("LimitExceeded", "users", "list_users", "Users"),
    "logs.CreateLogGroup": Quota(
        "LimitExceededException", "log groups", "describe_log_groups", "logGroups"
    ),
    "rds.CreateDBInstance": Quota(
        "InstanceQuotaExceeded", "DB instances", "describe_db_instances", "DBInstances"
    ),
    "route53.CreateHostedZone": Quota(
        "TooManyHostedZones", "hosted zones", "list_hosted_zones", "HostedZones"
    ),
    "s3.CreateBucket": Quota("TooManyBuckets", "buckets", "list_buckets", "Buckets"),
    "secretsmanager.CreateSecret": Quota(
        "LimitExceededException", "secrets", "list_secrets", "SecretList[?!DeletedDate]"
    ),
    "sns.CreateTopic": Quota("TopicLimitExceeded", "topics", "list_topics", "Topics"),
    "sqs.CreateQueue": Quota("OverLimit", "queues", "list_queues", "QueueUrls"),
}

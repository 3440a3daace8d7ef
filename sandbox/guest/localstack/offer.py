"""Which AWS services a sandbox has, by botocore's names. Safe to import on the host."""

FROM_LOCALSTACK = (
    "acm",
    "apigateway",
    "cloudwatch",
    "ec2",
    "iam",
    "kms",
    "logs",
    "resource-groups",
    "resourcegroupstaggingapi",
    "route53",
    "s3",
    "s3control",
    "secretsmanager",
    "ses",
    "sns",
    "sqs",
    "ssm",
    "sts",
)

FROM_MOTO = (
    "autoscaling",
    "dynamodb",
    "dynamodbstreams",
    "ecr",
    "ecs",
    "elb",
    "elbv2",
    "events",
    "kinesis",
    "lambda",
    "rds",
)
"""LocalStack lacks these, needs Java, Node or Docker for them, or keeps state outside a store."""

SERVICES = tuple(sorted(FROM_LOCALSTACK + FROM_MOTO))

NEEDS_DOCKER = {"lambda.Invoke", "lambda.InvokeAsync", "lambda.InvokeWithResponseStream"}

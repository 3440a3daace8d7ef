"""What providers call sensitive in their data sources.

Both engines mark a resource's sensitive attributes in the state file, but OpenTofu does not mark a
data source's, and asking it for the schemas would take seconds. A test holds this to the schemas.
"""

DATA_SOURCES = {
    "aws_api_gateway_api_key": ("value",),
    "aws_cognito_user_pool_client": ("client_secret",),
    "aws_dms_certificate": ("certificate_pem", "certificate_wallet"),
    "aws_ecr_authorization_token": ("authorization_token", "password"),
    "aws_ecrpublic_authorization_token": ("authorization_token", "password"),
    "aws_eks_cluster_auth": ("token",),
    "aws_elasticache_user": ("passwords",),
    "aws_glue_connection": ("athena_properties", "connection_properties"),
    "aws_kms_ciphertext": ("plaintext",),
    "aws_kms_secrets": ("plaintext",),
    "aws_redshift_cluster_credentials": ("db_password",),
    "aws_redshiftserverless_credentials": ("db_password",),
    "aws_secretsmanager_secret_version": ("secret_binary", "secret_string"),
    "aws_ssm_parameter": ("value",),
    "aws_ssm_parameters_by_path": ("values",),
    "local_sensitive_file": ("content", "content_base64"),
    "tls_public_key": ("private_key_openssh", "private_key_pem"),
}

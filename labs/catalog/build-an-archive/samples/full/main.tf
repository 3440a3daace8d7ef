provider "aws" {
  region = "us-east-1"

  default_tags {
    tags = { Project = "archive" }
  }
}

variable "environment" {
  default = "dev"

  validation {
    condition     = can(regex("^(dev|prod)$", var.environment))
    error_message = "Choose dev or prod."
  }
}

locals {
  prefix = "archive-${var.environment}"
  logs   = [["audit", 365], ["search", 7], ["upload", 30]]
}

resource "aws_s3_bucket" "this" {
  bucket = "${local.prefix}-documents"
}

resource "aws_s3_bucket_versioning" "on" {
  bucket = aws_s3_bucket.this.bucket

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_public_access_block" "private" {
  bucket                  = aws_s3_bucket.this.bucket
  block_public_acls       = true
  block_public_policy     = true
  ignore_public_acls      = true
  restrict_public_buckets = true
}

resource "aws_cloudwatch_log_group" "this" {
  count = length(local.logs)

  name              = format("/archive/%s/%s", var.environment, local.logs[count.index][0])
  retention_in_days = local.logs[count.index][1]
}

data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:AssumeRole"]

    principals {
      type        = "Service"
      identifiers = ["lambda.amazonaws.com"]
    }
  }
}

data "aws_iam_policy_document" "read" {
  statement {
    sid       = "ReadDocuments"
    actions   = ["s3:GetObject"]
    resources = ["${aws_s3_bucket.this.arn}/*"]
  }
}

resource "aws_iam_role" "search" {
  name               = "${local.prefix}-reader"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}

resource "aws_iam_role_policy" "search" {
  name   = "read-documents"
  role   = aws_iam_role.search.id
  policy = data.aws_iam_policy_document.read.json
}

output "bucket_name" {
  value = aws_s3_bucket.this.id
}

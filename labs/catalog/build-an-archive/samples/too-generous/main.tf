resource "aws_cloudwatch_log_group" "upload" {
  name              = "/archive/dev/upload"
  retention_in_days = 30
}

resource "aws_cloudwatch_log_group" "search" {
  name              = "/archive/dev/search"
  retention_in_days = 7
}

resource "aws_cloudwatch_log_group" "audit" {
  name              = "/archive/dev/audit"
  retention_in_days = 365
}

resource "aws_iam_role" "reader" {
  name = "archive-dev-reader"

  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = ["sts:AssumeRole"]
      Principal = { Service = ["lambda.amazonaws.com"] }
    }]
  })
}

resource "aws_iam_role_policy" "read" {
  name = "read-documents"
  role = aws_iam_role.reader.name

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = ["s3:GetObject", "s3:DeleteObject"]
      Resource = ["arn:aws:s3:::archive-dev-documents/*"]
    }]
  })
}

# One or two types of each main service, none of which makes the provider sleep.

resource "aws_s3_bucket" "files" {
  bucket = "proof-files"
  tags   = { Team = "platform" }
}

resource "aws_s3_object" "note" {
  bucket  = aws_s3_bucket.files.id
  key     = "notes/today.txt"
  content = "kept in a snapshot"
}

resource "aws_sns_topic" "news" {
  name = "news"
}

resource "aws_iam_role" "app" {
  name = "app"
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = "sts:AssumeRole"
      Principal = { Service = "lambda.amazonaws.com" }
    }]
  })
}

resource "aws_iam_role_policy_attachment" "app" {
  role       = aws_iam_role.app.name
  policy_arn = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"
}

resource "aws_ssm_parameter" "colour" {
  name  = "/app/colour"
  type  = "String"
  value = "green"
}

resource "aws_ecr_repository" "app" {
  name = "app"
}

resource "aws_dynamodb_table" "orders" {
  name         = "orders"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"

  attribute {
    name = "id"
    type = "S"
  }
}

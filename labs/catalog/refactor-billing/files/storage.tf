resource "aws_s3_bucket" "b1" {
  bucket        = "billing-invoices"
  force_destroy = true
}

title: Leave a change pending
sandbox: {services: [s3]}
files:
  main.tf: |
    resource "aws_s3_bucket" "first" {
      bucket = "first"
      tags   = { When = "before" }
    }
setup: terraform init && terraform apply -auto-approve
steps:
  - title: Meet a quota
    text: Add a second bucket.
    setup: echo 'resource "aws_s3_bucket" "second" { bucket = "second" }' > second.tf
    faults:
      - {kind: quota, call: s3.CreateBucket, limit: 1}
    checks:
      - file: never

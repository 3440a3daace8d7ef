title: Tag a bucket
sandbox: {providers: [aws 5], services: [s3]}
files:
  main.tf: |
    resource "aws_s3_bucket" "logs" {
      bucket = "logs"
      tags   = { env = "dev" }
    }
setup: |
  terraform init && terraform apply -auto-approve
  curl -sf -X PUT --aws-sigv4 aws:amz:us-east-1:s3 --user test:test localhost:4566/by-setup
steps:
  - title: Work
    text: Run anything.
    faults:
      - {kind: quota, call: s3.CreateBucket, limit: 3}
    actions:
      - label: Look at the buckets
        run: curl -sf --aws-sigv4 aws:amz:us-east-1:s3 --user test:test localhost:4566/
    checks:
      - cloud: {call: s3.HeadBucket, with: {Bucket: done}}

# yaml-language-server: $schema=lesson.schema.json
format: 1
title: TITLE
summary: Create a bucket with Terraform.
minutes: 5

sandbox:
  engine: terraform 1.9
  providers: [aws 5]
  services: [s3]

# What the student starts with.
files:
  main.tf: |
    # Describe the bucket here.
setup: terraform init

steps:
  - id: create
    title: Create a bucket
    text: |
      In `main.tf`, describe an `aws_s3_bucket` called `notes`, with the tag `Team = "docs"`.
      Then create it:

      ```sh run
      terraform init && terraform apply
      ```
    hints:
      - Start with `resource "aws_s3_bucket" "notes" {`.
    success: The bucket `{{ bucket }}` exists.

    # All of these must hold. The second asks the cloud, which a student can't forge.
    checks:
      - state:
          resource: aws_s3_bucket.notes
          expect: {tags.Team: docs}
          remember: {bucket: bucket}
      - cloud:
          call: s3.HeadBucket
          with: {Bucket: "{{ bucket }}"}

    # `planlab test` proves that the step fails before this, and passes after it.
    solution:
      files:
        main.tf: |
          resource "aws_s3_bucket" "notes" {
            bucket = "notes"
            tags   = { Team = "docs" }
          }
      run: terraform init && terraform apply -auto-approve

    # Each of these must fail, with a message that holds `says`.
    mistakes:
      - name: forgets the tag
        files:
          main.tf: |
            resource "aws_s3_bucket" "notes" {
              bucket = "notes"
            }
        run: terraform init && terraform apply -auto-approve
        says: Team

format: 1
title: "Assignment: build a document archive"
summary: Write a bucket, its logs and a reader's role from a specification, then make them fit two environments.
language: en
minutes: 45

sandbox:
  services: [s3, logs, iam]
  workdir: archive

files:
  main.tf: |
    provider "aws" {
      region = "us-east-1"
    }

    # Write the archive here, or in as many .tf files as you like.
setup: terraform init

introduction: |
  A law firm needs somewhere to keep its documents. You get the specification in four parts, worth
  10 points in all, and you write the configuration.

  The names in AWS are fixed. The names of your blocks and files are up to you. Use the region
  `us-east-1`, and make everything with Terraform. Some checks are hidden, but they ask for nothing
  that the specification does not.

  If your class takes files, only those that you hand in are scored. They are applied to an empty
  account, with no variables given, and each part is scored by itself.

steps:
  - id: bucket
    title: The bucket
    points: 3
    text: |
      **3 points.** Create an S3 bucket for the documents.

      | Requirement | Value |
      |---|---|
      | Name | `archive-dev-documents` |
      | Tag | `Project` is `archive` |
      | Versioning | Enabled, so that an overwritten document can be brought back |
      | Public access | Blocked, by all four settings |

      Two of these are resources of their own: `aws_s3_bucket_versioning` and
      `aws_s3_bucket_public_access_block`. The provider can list the arguments and blocks of any type:

      ```sh run
      terraform providers schema -json | jq '.provider_schemas[].resource_schemas.aws_s3_bucket_versioning.block'
      ```

      The folder is already initialised. Apply when you are ready.
    hints:
      - Write the bucket first. The other two resources each refer to it in their `bucket` argument.
      - |
        Versioning takes a block, `versioning_configuration`, whose `status` is `"Enabled"`. The four
        settings are `block_public_acls`, `block_public_policy`, `ignore_public_acls` and
        `restrict_public_buckets`. Each one that you leave out is `false`.
    success: The bucket is private, and keeps every version.
    checks:
      - state:
          resource: aws_s3_bucket.*
          expect: {bucket: archive-dev-documents, tags.Project: archive}
      - cloud:
          call: s3.GetBucketVersioning
          with: {Bucket: archive-dev-documents}
          expect: {Status: Enabled}
      - state:
          resource: aws_s3_bucket_public_access_block.*
          expect: {bucket: archive-dev-documents}
      - cloud:
          call: s3.GetPublicAccessBlock
          with: {Bucket: archive-dev-documents}
          expect:
            PublicAccessBlockConfiguration.BlockPublicAcls: true
            PublicAccessBlockConfiguration.BlockPublicPolicy: true
            PublicAccessBlockConfiguration.IgnorePublicAcls: true
            PublicAccessBlockConfiguration.RestrictPublicBuckets: true
    solution:
      files: &bucket
        bucket.tf: |
          resource "aws_s3_bucket" "documents" {
            bucket = "archive-dev-documents"

            tags = {
              Project = "archive"
            }
          }

          resource "aws_s3_bucket_versioning" "documents" {
            bucket = aws_s3_bucket.documents.id

            versioning_configuration {
              status = "Enabled"
            }
          }

          resource "aws_s3_bucket_public_access_block" "documents" {
            bucket                  = aws_s3_bucket.documents.id
            block_public_acls       = true
            block_public_policy     = true
            ignore_public_acls      = true
            restrict_public_buckets = true
          }
      run: &apply terraform apply -auto-approve
    mistakes:
      - name: leaves out one of the four settings
        files: *bucket
        run: sed -i /restrict_public_buckets/d bucket.tf && terraform apply -auto-approve
        says: RestrictPublicBuckets

  - id: logs
    title: The logs
    points: 2
    text: |
      **2 points.** Three programs work on the archive. Give each a CloudWatch log group, which
      keeps its entries for a set time.

      | Name | Days |
      |---|---|
      | `/archive/dev/upload` | 30 |
      | `/archive/dev/search` | 7 |
      | `/archive/dev/audit` | 365 |

      Make no other log group under `/archive/dev/`.
    hints:
      - The type is `aws_cloudwatch_log_group`. Without `retention_in_days`, it keeps its entries for ever.
      - Three blocks will do. So will one, with `for_each` over a map from program to days.
    success: Each program has its log, and none grows for ever.
    checks:
      - cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /archive/dev/}
          expect:
            logGroups[].logGroupName:
              contains: [/archive/dev/upload, /archive/dev/search, /archive/dev/audit]
              length: 3
      - state:
          resource: aws_cloudwatch_log_group.*
          expect: {name: /archive/dev/upload, retention_in_days: 30}
      - state:
          resource: aws_cloudwatch_log_group.*
          expect: {name: /archive/dev/search, retention_in_days: 7}
      - state:
          resource: aws_cloudwatch_log_group.*
          expect: {name: /archive/dev/audit, retention_in_days: 365}
    solution:
      files: &logs
        logs.tf: |
          resource "aws_cloudwatch_log_group" "program" {
            for_each = { upload = 30, search = 7, audit = 365 }

            name              = "/archive/dev/${each.key}"
            retention_in_days = each.value
          }
      run: *apply
    mistakes:
      - name: forgets the retention
        files: *logs
        run: sed -i /retention_in_days/d logs.tf && terraform apply -auto-approve
        says: retention_in_days

  - id: reader
    title: The reader's role
    points: 3
    text: |
      **3 points.** The search program runs in AWS Lambda. It must read documents, and be able to
      do **nothing else**.

      | Requirement | Value |
      |---|---|
      | The role's name | `archive-dev-reader` |
      | Who may assume it | Only the service `lambda.amazonaws.com` |
      | Its only policy | An inline one, named `read-documents` |
      | What that allows | Only `s3:GetObject`, on every object in your bucket and in no other |

      The types are `aws_iam_role` and `aws_iam_role_policy`. Each takes a policy in JSON, of this form:

      ```hcl
      jsonencode({
        Version = "2012-10-17"
        Statement = [{
          Effect   = "Allow"
          Action   = "..."
          Resource = "..."
        }]
      })
      ```

      The role's `assume_role_policy` allows `sts:AssumeRole`, and has
      `Principal = { Service = "..." }` in place of `Resource`.
    hints:
      - There are two policies. One says who may become the role, and the other what the role may do.
      - A bucket's ARN names the bucket itself. Its objects are that ARN followed by `/*`.
    success: Lambda can read the documents, and can't change them.
    checks:
      - state:
          resource: aws_iam_role.*
          expect: {name: archive-dev-reader}
      - cloud:
          call: iam.GetRole
          with: {RoleName: archive-dev-reader}
          expect:
            to_array(Role.AssumeRolePolicyDocument.Statement)[?Effect=='Allow'].Principal.Service[]:
              contains: lambda.amazonaws.com
            to_array(Role.AssumeRolePolicyDocument.Statement)[?Effect=='Allow'].Action[]:
              contains: sts:AssumeRole
        message: Lambda must be allowed to assume the role.
      - cloud:
          call: iam.GetRolePolicy
          with: &policy {RoleName: archive-dev-reader, PolicyName: read-documents}
          expect:
            to_array(PolicyDocument.Statement)[?Effect=='Allow'].Action[]: {contains: "s3:GetObject"}
            to_array(PolicyDocument.Statement)[?Effect=='Allow'].Resource[]:
              contains: arn:aws:s3:::archive-dev-documents/*
        message: The policy must allow `s3:GetObject` on the objects in the bucket, not on the bucket itself.
      - all:
          - cloud:
              call: iam.GetRolePolicy
              with: *policy
              expect:
                to_array(PolicyDocument.Statement)[?Effect=='Allow'].[Action, Resource, NotAction, NotResource][][]:
                  not: {contains: {not: {one_of: ["s3:GetObject", "arn:aws:s3:::archive-dev-documents/*"]}}}
          - cloud:
              call: iam.GetRole
              with: {RoleName: archive-dev-reader}
              expect:
                to_array(Role.AssumeRolePolicyDocument.Statement)[?Effect=='Allow'].Principal:
                  not: {contains: {not: {one_of: [{Service: lambda.amazonaws.com}, {Service: [lambda.amazonaws.com]}]}}}
          - cloud:
              call: iam.ListRolePolicies
              with: {RoleName: archive-dev-reader}
              expect: {PolicyNames: [read-documents]}
          - cloud:
              call: iam.ListAttachedRolePolicies
              with: {RoleName: archive-dev-reader}
              expect: {AttachedPolicies: {length: 0}}
        hidden: true
        message: The role must give no more access than the specification asks for.
    solution:
      files: &reader
        reader.tf: |
          resource "aws_iam_role" "reader" {
            name = "archive-dev-reader"

            assume_role_policy = jsonencode({
              Version = "2012-10-17"
              Statement = [{
                Effect    = "Allow"
                Action    = "sts:AssumeRole"
                Principal = { Service = "lambda.amazonaws.com" }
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
                Action   = "s3:GetObject"
                Resource = "${aws_s3_bucket.documents.arn}/*"
              }]
            })
          }
      run: *apply
    mistakes:
      - name: names the bucket instead of its objects
        files: *reader
        run: sed -i 's|/\*||' reader.tf && terraform apply -auto-approve
        says: not on the bucket itself
      - name: lets EC2 assume the role too
        files: *reader
        run: sed -i 's|"lambda.amazonaws.com"|[&, "ec2.amazonaws.com"]|' reader.tf && terraform apply -auto-approve
        says: no more access

  - id: environments
    title: Two environments
    points: 2
    requires: [bucket]
    text: |
      **2 points.** The same files must also be able to build the production archive.

      - A variable, `environment`, takes the place of `dev` in every name. Its default is `"dev"`.
      - A validation rule refuses any value but `dev` and `prod`.
      - An output, `bucket_name`, gives the bucket's name.

      Apply with the default, which should change no resource. To try production, only **plan** it:

      ```sh run
      terraform plan -var environment=prod
      ```

      This part scores only if the first one does.
    hints:
      - Inside a string, write `${var.environment}`. The bucket, the log groups and the role all need it.
      - |
        A `validation` block in the variable has a `condition` and an `error_message`. The function
        `contains` makes a short condition. An output reaches the state only with an apply.
    success: One configuration now describes both archives.
    checks:
      - config:
          expect: {variable.environment.default: dev}
      - output:
          expect: {bucket_name: archive-dev-documents}
      - cloud:
          call: s3.HeadBucket
          with: {Bucket: archive-dev-documents}
      - all:
          - plan:
              args: &prod -var environment=prod
              after:
                aws_s3_bucket.*: {bucket: archive-prod-documents}
                aws_iam_role.*: {name: archive-prod-reader}
                aws_cloudwatch_log_group.*: {name: /archive/prod/upload}
          - plan:
              args: *prod
              after:
                aws_cloudwatch_log_group.*: {name: /archive/prod/search}
          - plan:
              args: *prod
              after:
                aws_cloudwatch_log_group.*: {name: /archive/prod/audit}
        message: With `-var environment=prod`, every name must have `prod` in place of `dev`.
      - plan:
          args: -var environment=production
          error: Invalid value for variable
        hidden: true
        message: The variable must refuse any other environment.
    solution:
      files: &environments
        variables.tf: |
          variable "environment" {
            type    = string
            default = "dev"

            validation {
              condition     = contains(["dev", "prod"], var.environment)
              error_message = "The environment must be dev or prod."
            }
          }

          output "bucket_name" {
            value = aws_s3_bucket.documents.bucket
          }
      run: |
        sed -i 's/\bdev\b/${var.environment}/' bucket.tf logs.tf reader.tf
        terraform apply -auto-approve
    mistakes:
      - name: leaves the role's name as it was
        files: *environments
        run: sed -i 's/\bdev\b/${var.environment}/' bucket.tf logs.tf && terraform apply -auto-approve
        says: archive-prod-reader
      - name: validates with a pattern that matches too much
        files: *environments
        run: |
          sed -i 's/\bdev\b/${var.environment}/' bucket.tf logs.tf reader.tf
          sed -i 's/contains(.*/can(regex("dev|prod", var.environment))/' variables.tf
          terraform apply -auto-approve
        says: must refuse

submission:
  steps: [bucket, logs, reader, environments]
  samples:
    - name: everything, with policy documents and default tags
      files: samples/full
      score: 10
    - name: only the bucket
      files: *bucket
      score: 3
    - name: no bucket, and a role that may also delete
      files: samples/too-generous
      score: 2
      says: no more access
    - name: a block that is never closed
      files:
        <<: *logs
        main.tf: |
          resource "aws_s3_bucket" "documents" {
            bucket = "archive-dev-documents"
      score: 0
      says: Unclosed configuration block

recap: |
  You turned a specification into working infrastructure. If your class takes files, press
  **Hand in files** on its page. Only the configuration counts, not the state.

commands:
  terraform providers schema -json: Lists the arguments of each type of resource.
  terraform plan -var environment=prod: Tries another value of a variable, and changes nothing.

concepts:
  Least privilege: A role gets the actions and the resources that its job needs, and no others.
  Validation: A rule in a variable that refuses a bad value before anything is changed.

# What is run with the broker and without. Each case starts in a folder where `init` has been done.
# `says` shows that a case did what it is named for. `schema` is what the broker must give.

aliases:
  files:
    main.tf: |
      provider "aws" {
        alias  = "a"
        region = "eu-west-1"
        default_tags { tags = { Side = "a" } }
      }
      provider "aws" {
        alias  = "b"
        region = "us-west-2"
      }
      resource "aws_sns_topic" "a" {
        provider = aws.a
        name     = "a"
      }
      resource "aws_sns_topic" "b" {
        provider = aws.b
        name     = "b"
      }
  run:
    - terraform apply -auto-approve
    - sed -i /default_tags/d main.tf && terraform plan -detailed-exitcode
  says: ["eu-west-1:000000000000:a", "us-west-2:000000000000:b", "1 to change"]

nested modules:
  files:
    main.tf: |
      module "outer" { source = "./outer" }
    outer/main.tf: |
      module "inner" {
        source   = "../../shared"
        for_each = toset(["x", "y"])
        name     = each.key
      }
    ../shared/main.tf: |
      variable "name" {}
      resource "aws_s3_bucket" "deep" { bucket = "deep-${var.name}" }
  run: [terraform get && terraform apply -auto-approve]
  says: [2 added]

tf.json:
  files:
    main.tf.json: |
      {"resource": {"aws_sns_topic": {"json": {"name": "json"}}}}
  run: [terraform apply -auto-approve]
  says: [1 added]

a type left only in the state:
  files: &topic
    main.tf: |
      resource "aws_sns_topic" "news" { name = "news" }
  run:
    - terraform apply -auto-approve
    - rm main.tf && terraform apply -auto-approve
  says: [1 destroyed]

a type left only in a saved plan:
  files: *topic
  run:
    - terraform plan -out=saved
    - rm main.tf && terraform show saved
    - terraform apply saved
  says: [1 added]

data sources and provider functions:
  files:
    main.tf: |
      data "aws_caller_identity" "me" {}
      data "aws_iam_policy_document" "read" {
        statement { actions = ["s3:GetObject"] }
      }
      output "policy" { value = data.aws_iam_policy_document.read.json }
      output "me" { value = provider::aws::arn_parse(data.aws_caller_identity.me.arn) }
  run: [terraform apply -auto-approve]
  says: ['"resource" = "root"', "s3:GetObject"]

import and generated configuration:
  files:
    main.tf: |
      import {
        to = aws_s3_bucket_public_access_block.found
        id = "old"
      }
  run:
    - aws s3 mb s3://old && aws s3api put-public-access-block --bucket old --public-access-block-configuration BlockPublicAcls=true
    # With a second resource, OpenTofu says that it generated configuration only some of the time.
    - terraform plan -generate-config-out=made.tf && cat made.tf
    - echo 'resource "aws_s3_bucket" "old" {}' >old.tf && terraform import aws_s3_bucket.old old
  says: ['resource "aws_s3_bucket_public_access_block" "found"', Import successful]

console:
  files: *topic
  run:
    - echo '[aws_sns_topic.news.arn, aws_sns_topic.news.name]' | terraform console
  says: [known after apply]

test:
  files:
    <<: *topic
    tests/main.tftest.hcl: |
      run "named" {
        assert {
          condition     = endswith(aws_sns_topic.news.arn, ":news")
          error_message = "Misnamed."
        }
      }
  run: [terraform test]
  says: ["1 passed, 0 failed"]
  schema: [whole]

providers schema:
  run:
    - terraform providers schema -json >/tmp/schema && sha256sum /tmp/schema && grep -o '"aws_vpc"' /tmp/schema
  says: ['"aws_vpc"']
  schema: [whole]

chdir:
  files:
    elsewhere/main.tf: |
      resource "aws_sns_topic" "there" { name = "there" }
  run:
    - cp -a .terraform* versions.tf elsewhere && terraform -chdir=elsewhere apply -auto-approve
  says: [1 added]

a misspelt type:
  files:
    main.tf: |
      resource "aws_s3_buckt" "slip" {}
      data "aws_sns_topc" "slip" {}
  run: [terraform validate]
  says: ['Did you mean "aws_s3_bucket"', 'Did you mean "aws_sns_topic"']
  schema: [whole]

a changed region:
  files:
    main.tf: |
      data "aws_region" "here" {}
      output "region" { value = data.aws_region.here.description }
  run:
    - terraform plan
    - AWS_REGION=eu-west-2 terraform plan
  says: [N. Virginia, London]

relative paths:
  files:
    note.txt: first
    other/note.txt: second
    main.tf: |
      resource "aws_s3_bucket" "notes" { bucket = "notes" }
      resource "aws_s3_object" "note" {
        bucket = aws_s3_bucket.notes.id
        key    = "note"
        source = "note.txt"
      }
      output "sent" { value = aws_s3_object.note.etag == filemd5("note.txt") }
  run:
    - terraform apply -auto-approve
    - |
      cp -a .terraform* *.tf terraform.tfstate other && cd other
      terraform apply -auto-approve -replace=aws_s3_object.note && aws s3 cp s3://notes/note -
  says: [sent = true, second]

two commands at once:
  files:
    main.tf: |
      variable "region" {}
      provider "aws" { region = var.region }
      resource "aws_sns_topic" "twin" { name = "twin" }
  run:
    - |
      for region in eu-west-1 us-west-2; do
        terraform apply -auto-approve -var region=$region -state=$region.tfstate >/tmp/$region 2>&1 &
      done
      wait && cat /tmp/eu-west-1 /tmp/us-west-2
  says: ["eu-west-1:000000000000:twin", "us-west-2:000000000000:twin"]
  schema: [cut, whole]  # one may see the other change the folder

ctrl-c during apply:
  files:
    main.tf: |
      provider "aws" {
        endpoints { sns = "http://127.0.0.1:4599" }
      }
      resource "aws_sns_topic" "slow" { name = "slow" }
    interrupt.py: |
      import os, signal, socket, subprocess, sys
      with socket.create_server(("127.0.0.1", 4599)) as silent:
          engine = subprocess.Popen(["terraform", "apply", "-auto-approve"], process_group=0)
          call, _ = silent.accept()
          call.recv(1)
          os.killpg(engine.pid, signal.SIGINT)
          sys.exit(engine.wait())
  run:
    - python3 interrupt.py
    - sed -i /endpoints/d main.tf && terraform apply -auto-approve
  says: [Interrupt received, canceled, 1 added]

edited credentials:
  files:
    ../.aws/credentials: |
      [work]
      aws_access_key_id = 111111111111
      aws_secret_access_key = test
    main.tf: |
      provider "aws" { profile = "work" }
      data "aws_caller_identity" "me" {}
  run:
    - unset AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY; terraform plan
    - unset AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY; sed -i s/1/2/g ~/.aws/credentials; terraform plan
  says: [id=111111111111, id=222222222222]

an assumed role whose source changes:
  files:
    keys: |
      [default]
      aws_access_key_id = 111111111111
      aws_secret_access_key = test
    main.tf: |
      provider "aws" { shared_credentials_files = ["keys"] }
      data "aws_caller_identity" "me" {}
      provider "aws" {
        alias                    = "role"
        shared_credentials_files = ["keys"]
        assume_role {
          role_arn     = "arn:aws:iam::333333333333:role/deploy"
          session_name = "from-${data.aws_caller_identity.me.id}"
        }
      }
      data "aws_caller_identity" "role" { provider = aws.role }
      output "role" { value = data.aws_caller_identity.role.arn }
  run:
    - unset AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY; terraform plan
    - unset AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY; sed -i s/1/2/g keys; terraform plan
  says: [deploy/from-111111111111, deploy/from-222222222222]

a CA bundle:
  files: *topic
  run:
    - AWS_CA_BUNDLE=$SSL_CERT_FILE terraform apply -auto-approve
  says: [1 added]

a remote backend:
  files:
    <<: *topic
    backend.tf: |
      terraform {
        backend "s3" {
          bucket = "states"
          key    = "lab"
        }
      }
  run:
    - aws s3 mb s3://states && terraform init >/dev/null && terraform apply -auto-approve
    - aws s3 cp --quiet s3://states/lab remote.tfstate
  says: [1 added]
  schema: [whole]

format: 1
title: Your first configuration
summary: Install a provider, see what init does and does not prove, and build something from a text file.
language: en
minutes: 15
allow: [solution, skip]

sandbox:
  services: [s3]
  workdir: bakery

introduction: |
  A bakery wants its menu online. You could click that together in a cloud's web console, and try to
  remember the clicks next time. With Terraform you **describe** what should exist, in a text file,
  and it works out what to do.

  You need no experience for this lesson. The terminal runs real Terraform against LocalStack, a
  stand-in for Amazon's cloud, AWS. It is yours alone, and nothing here costs money.

files:
  main.tf: |
    # A bucket is a place in AWS that holds files.
    resource "aws_s3_bucket" "site" {
      bucket = "corner-bakery"
    }

steps:
  - id: core
    title: Meet a program that knows no cloud
    text: |
      Open `main.tf` in the **Editor**. It holds one **block**:

      ```hcl
      resource "aws_s3_bucket" "site" {
        bucket = "corner-bakery"
      }
      ```

      | Part | What it is |
      |---|---|
      | `resource` | The kind of block: something that should exist |
      | `"aws_s3_bucket"` | The first label: what type of thing |
      | `"site"` | The second label: your own name for it. AWS never sees this |
      | `bucket = ...` | An **argument** in the block's body. This one is the name in AWS |

      Ask Terraform whether the file makes sense. Press **Run**, or type the command in the terminal:

      ```sh run
      terraform validate
      ```

      It fails, though the file is right. Read the error, and answer the question.
    hints:
      - Run the command first. The line that starts with `Error:` says what is missing.
      - The first word of `aws_s3_bucket` names a plugin. Is that plugin here yet?
    success: |
      The `terraform` program, called the **core**, reads files and compares. All that it knows of
      a cloud comes from a plugin, called a **provider**.
    checks:
      - any:
          - ran: {command: validate, error: true}
          - ran: {command: plan, error: true}
          - ran: {command: apply, error: true}
      - &why
        quiz:
          question: Why can't Terraform judge this file yet?
          options:
            - It has no password for AWS
            - It lacks the plugin that knows what a bucket is
            - The bucket does not exist yet
          answer: &plugin It lacks the plugin that knows what a bucket is
    overtaken:
      - ran: init
      - *why
    solution:
      run: terraform validate
      answer: *plugin
    alternatives:
      - name: runs init at once
        run: terraform init && terraform validate
        answer: *plugin
    mistakes:
      - name: blames the credentials
        run: terraform validate
        answer: It has no password for AWS
        says: not the right answer
      - name: answers without trying
        answer: *plugin
        says: validate

  - id: init
    title: Ask for a provider
    text: |
      A [provider](article:providers) is a separate program. The core starts it, and it turns the
      core's requests into calls to one cloud.

      ```mermaid
      flowchart LR
        accTitle: From your files to the cloud
        files[.tf files] --> core[Core] --> provider[Provider] --> cloud[AWS]
      ```

      A project lists what it needs in a `terraform` block. Terraform reads every `.tf` file in the
      folder, so give this one a file of its own, with the button above the code:

      ```hcl file=versions.tf
      terraform {
        required_version = ">= 2.0"

        required_providers {
          aws = {
            source  = "hashicorp/aws"
            version = "~> 5.0"
          }
        }
      }

      provider "aws" {
        region = "us-east-1"
      }
      ```

      `source` says who publishes the provider, and `version` allows any 5.x. `required_version` is
      about the core: it stops a colleague whose Terraform is too old. The `provider` block tells the
      plugin where in AWS to work. Now install it:

      ```sh run
      terraform init
      ```

      This time the one who is stopped is you. See which version you have, **lower
      `required_version`** so that yours is allowed, and run `terraform init` again.

      ```sh run
      terraform version
      ```

      When it succeeds, see what it has left behind. A warning about "incomplete lock file
      information" is normal here, as this sandbox installs from a folder, not from the internet.

      ```sh run
      ls -A . .terraform/providers/*/hashicorp
      ```
    hints:
      - The error names the line of `versions.tf` that your Terraform does not satisfy.
      - Write `required_version = ">= 1.9"`, and run `terraform init` again.
    success: The provider is in `.terraform`, and `.terraform.lock.hcl` records which version was chosen.
    checks:
      - config:
          expect:
            terraform.required_version: {exists: true}
            terraform.required_providers.aws.source: {matches: "(?i)hashicorp/aws$"}
        message: Keep both `required_version` and `required_providers` in `versions.tf`. Only the number needs to change.
      - ran: init
      - validate
      - quiz:
          question: Where did `init` put the provider?
          options:
            - Into the terraform program
            - Into a hidden folder of this project
            - Into the AWS account
          answer: &hidden Into a hidden folder of this project
    solution:
      files: &versions
        versions.tf: |
          terraform {
            required_version = ">= 1.9"

            required_providers {
              aws = {
                source  = "hashicorp/aws"
                version = "~> 5.0"
              }
            }
          }

          provider "aws" {
            region = "us-east-1"
          }
      run: terraform init
      answer: *hidden
    mistakes:
      - name: leaves the version too high
        files: *versions
        run: sed -i 's/>= 1.9/>= 2.0/' versions.tf; terraform init
        answer: *hidden
        says: Unsupported
      - name: deletes the requirement
        files: *versions
        run: sed -i /required_version/d versions.tf; terraform init
        answer: *hidden
        says: required_version

  - id: credentials
    title: Find out what init does not prove
    faults:
      - {kind: expired_credentials, call: "*"}
    text: |
      AWS wants to know who is calling. The provider finds your **credentials** in the terminal's
      environment, and for this step they have **expired**.

      Make a prediction: will `init` notice?

      ```sh run
      terraform init
      ```

      Now ask for a **plan**, the list of what Terraform would do. A plan changes nothing.

      ```sh run
      terraform plan
      ```

      Open **Cloud calls**, which lists every request that reached AWS. Which of your two commands
      made one?
    hints:
      - Run both commands. One of them is meant to fail.
      - Look for `ExpiredToken` in the terminal. Which command printed it?
    success: A successful `init` says that the plugins are installed, and nothing about your access to the cloud.
    checks:
      - any:
          - ran: {command: plan, error: ExpiredToken}
          - ran: {command: apply, error: ExpiredToken}
      - calls:
          made: {call: sts.GetCallerIdentity, error: true}
      - quiz:
          question: What does "successfully initialized" prove here?
          options:
            - The provider is installed
            - The provider is installed, and the credentials work
            - The bucket can be created
          answer: &installed The provider is installed
    solution:
      run: terraform init; terraform plan
      answer: *installed
    mistakes:
      - name: stops at the green message
        run: terraform init
        answer: *installed
        says: plan

  - id: apply
    title: Create the bucket
    actions:
      - {label: Renew the credentials, clear_faults: true}
    text: |
      Press **Renew the credentials**. Then tell Terraform to make the cloud match your files:

      ```sh run
      terraform apply
      ```

      It shows the plan and waits. `+` marks what it will create, and `(known after apply)` a value
      that it learns only from AWS. Type `yes` in the terminal, and press Enter.

      Don't take Terraform's word for it. Ask AWS:

      ```sh run
      aws s3 ls
      ```
    hints:
      - If you still see `ExpiredToken`, press **Renew the credentials** and apply again.
      - Only the whole word `yes` lets the apply go ahead.
    success: The bucket `{{ bucket }}` exists. AWS knows it by that name, and has never heard of `site`.
    checks:
      - state:
          resource: aws_s3_bucket.site
          remember: {bucket: bucket}
      - cloud:
          call: s3.HeadBucket
          with: {Bucket: "{{ bucket }}"}
    solution:
      actions: [Renew the credentials]
      run: terraform apply -auto-approve
    mistakes:
      - name: does not renew the credentials
        run: terraform apply -auto-approve
        says: ExpiredToken

  - id: reference
    title: Connect a second resource
    text: |
      The bucket is empty. Describe a file in it, which AWS calls an object:

      ```hcl file=menu.tf
      resource "aws_s3_object" "menu" {
        bucket  = "WHICH BUCKET?"
        key     = "menu.txt"
        content = "Rye loaf, 4.50"
      }
      ```

      You could type the bucket's name again, but then Terraform would not know that the object needs
      the bucket. **Replace `"WHICH BUCKET?"` with a reference** to the first block. A reference has
      no quotes, and reads `TYPE.NAME.ATTRIBUTE`. The attribute that you want is `id`.

      ```sh run
      terraform apply
      ```

      Open **Graph**: your reference has become an arrow. Terraform takes its order of work from these
      arrows, not from the order of lines or files.

      A script that creates a bucket would try to create it on every run. What will a second apply do?

      ```sh run
      terraform apply
      ```
    hints:
      - TYPE and NAME are the two labels of the block in `main.tf`.
      - Write `bucket = aws_s3_bucket.site.id`, without quotes, and apply.
    success: |
      The menu is in the bucket. Terraform has noted both in `terraform.tfstate`, so applying again
      finds nothing to do.
    checks:
      - config:
          expect:
            resource.aws_s3_object.menu.bucket: {contains: "${aws_s3_bucket.site."}
        message: In `menu.tf`, `bucket` must refer to the bucket's block. Whatever stands in quotes is only text.
      - state: aws_s3_object.menu
      - cloud:
          call: s3.HeadObject
          with: {Bucket: "{{ bucket }}", Key: menu.txt}
    solution:
      files: &menu
        menu.tf: |
          resource "aws_s3_object" "menu" {
            bucket  = aws_s3_bucket.site.id
            key     = "menu.txt"
            content = "Rye loaf, 4.50"
          }
      run: terraform apply -auto-approve
    alternatives:
      - name: refers to the attribute bucket
        files: *menu
        run: sed -i 's/site.id/site.bucket/' menu.tf; terraform apply -auto-approve
    mistakes:
      - name: puts the reference in quotes
        files: *menu
        run: sed -i 's/aws_s3_bucket.site.id/"&"/' menu.tf
        says: only text
      - name: does not apply
        files: *menu
        says: apply

recap: |
  You described two things, and Terraform built them in the right order. The core did the
  comparing, and a [provider](article:providers) did the talking to AWS. Every project starts as
  this one did: write, `init`, `plan`, `apply`.

commands:
  terraform init: Installs providers. It does not try their credentials.
  terraform validate: Checks the files, without asking the cloud.
  terraform plan: Shows what would change, and changes nothing.
  terraform apply: Plans, asks, then makes the changes.

concepts:
  Core: The `terraform` program. It reads the files, keeps the state and orders the work.
  Provider: A plugin that knows one cloud's resources, and calls its API.
  Block: A kind, its labels, and a body of arguments in braces.
  Reference: "`TYPE.NAME.ATTRIBUTE`. It passes a value, and tells Terraform what must exist first."

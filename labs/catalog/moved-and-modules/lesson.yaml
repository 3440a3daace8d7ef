format: 1
title: Rename with moved, and write a module
summary: Give a resource a better name, then move it into your first module, without rebuilding it.
language: en
minutes: 25
allow: [solution, skip]

sandbox:
  services: [s3]
  workdir: studio

introduction: |
  In most languages, renaming something is harmless. In Terraform a resource's name in the code is
  its **address**, and [the state](article:state) finds the real object by it. Tidy carelessly, and
  the plan destroys what you meant to keep.

  A photo studio has one bucket, with a setting that keeps it private. The code was written in a
  hurry, and the bucket already holds a client's pictures. You will clean up the one without
  touching the other.

files:
  main.tf: |
    resource "aws_s3_bucket" "bucket1" {
      bucket = "studio-photos"
    }

    resource "aws_s3_bucket_public_access_block" "photos" {
      bucket = aws_s3_bucket.bucket1.bucket

      block_public_acls   = true
      block_public_policy = true
    }

setup: |
  terraform init && terraform apply -auto-approve
  echo "The only copy" | aws s3 cp - s3://studio-photos/wedding.txt

steps:
  - id: rename
    title: Rename the block
    text: |
      The label `bucket1` tells a reader nothing. In `main.tf`, change it to `photos`, both in the
      block's first line and where the other block refers to it. Leave `"studio-photos"` as it is.

      AWS never sees the label. So what will the plan do? Predict, then look. **Don't apply.**

      ```sh run
      terraform plan
      ```

      ```plan
        # aws_s3_bucket.bucket1 will be destroyed
        # (because aws_s3_bucket.bucket1 is not in configuration)

        # aws_s3_bucket.photos will be created
      ```

      Terraform does not compare blocks to guess at a rename. One address has gone, and another has
      appeared. Compare that with changing the bucket's name in AWS:

      | You change | The address | The plan |
      |---|---|---|
      | `bucket = "..."` | Stays | One resource, `-/+` |
      | The label | Changes | Two resources, `-` and `+` |
    hints:
      - "`bucket1` is in the file twice. Change both."
      - |
        If you applied, both actions failed: AWS won't delete a bucket with files in it, and the
        name is taken. A database would not have been so lucky.
    success: One to add and one to destroy, all for a label.
    checks:
      - plan:
          changes: {aws_s3_bucket.bucket1: delete, aws_s3_bucket.photos: create}
          after: {aws_s3_bucket.photos: {bucket: studio-photos}}
      - any:
          - ran: plan
          - ran: {command: apply, error: true}
      - &why
        quiz:
          question: Why does the plan destroy the bucket?
          options:
            - AWS can't rename a bucket
            - Its address is in the state, and no longer in the code
            - Any edit to a bucket's block replaces it
          answer: &address Its address is in the state, and no longer in the code
    overtaken:
      - any:
          - plan: {changes: {aws_s3_bucket.photos: move}}
          - state: {resource: aws_s3_bucket.photos, expect: {bucket: studio-photos}}
      - &pictures
        cloud:
          call: s3.HeadObject
          with: {Bucket: studio-photos, Key: wedding.txt}
        message: The client's pictures are gone. Press **Restart this step** to get them back.
      - *why
    solution:
      run: sed -i s/bucket1/photos/ main.tf && terraform plan
      answer: *address
    mistakes:
      - name: forgets the reference
        run: sed -i 's/"bucket1"/"photos"/' main.tf; terraform plan
        answer: *address
        says: undeclared resource

  - id: moved
    title: Say that it moved
    text: |
      You know that the two addresses are one bucket. A `moved` block tells Terraform:

      ```hcl
      moved {
        from = OLD_ADDRESS
        to   = NEW_ADDRESS
      }
      ```

      Write one in a new file, `moved.tf`. The addresses take no quotes. Then apply, and answer
      `yes` only if the plan reads:

      ```plan
        # aws_s3_bucket.bucket1 has moved to aws_s3_bucket.photos

      Plan: 0 to add, 0 to change, 0 to destroy.
      ```

      ```sh run
      terraform apply
      ```

      Look at **Cloud calls**: this apply only read from AWS. All that changed is the state:

      ```sh run
      terraform state list
      ```
    hints:
      - "`from` is what the last plan would destroy, and `to` is what it would create."
      - Write `from = aws_s3_bucket.bucket1` and `to = aws_s3_bucket.photos`.
    success: The same bucket, with the same pictures, at a new address.
    checks:
      - *pictures
      - config:
          expect:
            moved: {contains: {from: aws_s3_bucket.bucket1, to: aws_s3_bucket.photos}}
        message: Write a `moved` block, with the old address in `from` and the new one in `to`.
      - state:
          resource: aws_s3_bucket.photos
          expect: {bucket: studio-photos}
    solution:
      files:
        moved.tf: &first_move |
          moved {
            from = aws_s3_bucket.bucket1
            to   = aws_s3_bucket.photos
          }
      run: terraform apply -auto-approve
    mistakes:
      - name: swaps the addresses
        files: {moved.tf: "moved {\n  from = aws_s3_bucket.photos\n  to = aws_s3_bucket.bucket1\n}\n"}
        says: old address in from
      - name: empties the bucket so that the destroy can go through
        run: aws s3 rm s3://studio-photos/wedding.txt
        says: pictures are gone

  - id: module
    title: Write a module
    text: |
      The studio wants a second private bucket, for videos. Rather than copy both blocks, make them a
      **module**: a folder of `.tf` files that other code can call. Its variables are what a caller
      passes in, and its outputs are what the caller can read.

      ```hcl file=modules/private-bucket/main.tf
      variable "name" {
        type = string
      }

      resource "aws_s3_bucket" "this" {
        bucket = var.name
      }

      resource "aws_s3_bucket_public_access_block" "this" {
        bucket = aws_s3_bucket.this.bucket

        block_public_acls   = true
        block_public_policy = true
      }

      output "arn" {
        value = aws_s3_bucket.this.arn
      }
      ```

      Terraform reads only the folder that it runs in, so the module does nothing until it is called:

      ```hcl file=videos.tf
      module "videos" {
        source = "./modules/private-bucket"
      }

      output "videos_arn" {
        value = module.videos.arn
      }
      ```

      The call lacks something. Complete it, so that the bucket is named `studio-videos`. Each new
      `module` block needs an `init`:

      ```sh run
      terraform init && terraform apply
      ```

      Note the addresses in the plan. You need their pattern in the next step.
    hints:
      - Each variable of the module is an argument of the `module` block.
      - Add `name = "studio-videos"` under `source` in `videos.tf`.
    success: One call made two resources. Their addresses start with `module.videos`.
    checks:
      - state:
          resource: module.videos.aws_s3_bucket.this
          expect: {bucket: studio-videos}
        message: Pass the bucket's name in the `module` block, then run `init` and `apply`.
      - cloud:
          call: s3.HeadBucket
          with: {Bucket: studio-videos}
    solution:
      files:
        modules/private-bucket/main.tf: &module |
          variable "name" {
            type = string
          }

          resource "aws_s3_bucket" "this" {
            bucket = var.name
          }

          resource "aws_s3_bucket_public_access_block" "this" {
            bucket = aws_s3_bucket.this.bucket

            block_public_acls   = true
            block_public_policy = true
          }

          output "arn" {
            value = aws_s3_bucket.this.arn
          }
        videos.tf: &videos |
          module "videos" {
            source = "./modules/private-bucket"
            name   = "studio-videos"
          }

          output "videos_arn" {
            value = module.videos.arn
          }
      run: terraform init && terraform apply -auto-approve
    mistakes:
      - name: skips init
        files: {modules/private-bucket/main.tf: *module, videos.tf: *videos}
        run: terraform apply -auto-approve
        says: Module not installed

  - id: into-module
    title: Move the old bucket into the module
    text: |
      The photos should use the module too. Put a call in place of the two blocks:

      ```hcl file=main.tf
      module "photos" {
        source = "./modules/private-bucket"
        name   = "studio-photos"
      }
      ```

      You know what to expect of this plan. **Don't apply it.**

      ```sh run
      terraform init >/dev/null && terraform plan -no-color | grep -E '^  # |^Plan|No changes'
      ```

      Add to `moved.tf` until the plan has nothing to add and nothing to destroy. Then apply.

      > [!TIP] Keep the first block
      > Another copy of this setup, such as staging, may still have `bucket1` in its state.
      > Terraform follows a chain of moves. `terraform state mv` would mend only the state at hand.
    hints:
      - Two resources change their address, so you need two more `moved` blocks.
      - The bucket goes from `aws_s3_bucket.photos` to `module.photos.aws_s3_bucket.this`.
      - |
        The other goes from `aws_s3_bucket_public_access_block.photos` to
        `module.photos.aws_s3_bucket_public_access_block.this`.
    success: Both resources are in the module, and the bucket was private the whole time.
    checks:
      - calls:
          not_made:
            - {call: s3.DeletePublicAccessBlock, with: {Bucket: studio-photos}}
            - {call: s3.DeleteBucket, with: {Bucket: studio-photos}}
        message: >-
          That apply destroyed the bucket's protection, or the bucket itself. Press
          **Restart this step**, and write a `moved` block for each of the two resources.
      - cloud:
          call: s3.GetPublicAccessBlock
          with: {Bucket: studio-photos}
          expect: {PublicAccessBlockConfiguration.BlockPublicPolicy: true}
      - state:
          resource: module.photos.aws_s3_bucket.this
          expect: {bucket: studio-photos}
      - plan: {exit_code: 0}
    solution:
      files:
        main.tf: &call |
          module "photos" {
            source = "./modules/private-bucket"
            name   = "studio-photos"
          }
        moved.tf: |
          moved {
            from = aws_s3_bucket.bucket1
            to   = aws_s3_bucket.photos
          }

          moved {
            from = aws_s3_bucket.photos
            to   = module.photos.aws_s3_bucket.this
          }

          moved {
            from = aws_s3_bucket_public_access_block.photos
            to   = module.photos.aws_s3_bucket_public_access_block.this
          }
      run: terraform init && terraform apply -auto-approve
    mistakes:
      - name: moves only the bucket
        files:
          main.tf: *call
          moved.tf: |
            moved {
              from = aws_s3_bucket.photos
              to   = module.photos.aws_s3_bucket.this
            }
        # Side by side, the destroy and the create race, and the provider may wait for minutes.
        run: terraform init && terraform apply -auto-approve -parallelism=1
        says: each of the two

  - id: one-edit
    title: Change both with one edit
    text: |
      Now the work pays off. The accountant wants every bucket of the studio, present and future, to
      carry this tag:

      ```hcl
      tags = {
        Team = "studio"
      }
      ```

      Add it in one place. How many resources will the plan change? Check your answer, and apply:

      ```sh run
      terraform apply
      ```

      You need no `init` this time, as Terraform reads a local module straight from its folder.
    hints:
      - A `module` block takes only the module's variables, and `tags` is not one of them.
      - Put the tags in `aws_s3_bucket.this`, in `modules/private-bucket/main.tf`.
    success: One edit, two updates. A mistake in a module spreads just as well, so read its plans with care.
    checks:
      - config:
          dir: modules/private-bucket
          expect: {resource.aws_s3_bucket.this.tags: {exists: true}}
        message: Put the tag on the bucket inside the module, so that every caller gets it.
      - cloud:
          call: s3.GetBucketTagging
          with: {Bucket: studio-photos}
          expect: &tagged
            TagSet: {contains: {Key: Team, Value: studio}}
      - cloud:
          call: s3.GetBucketTagging
          with: {Bucket: studio-videos}
          expect: *tagged
    solution: |
      sed -i '/= var.name/a \\ntags = {\nTeam = "studio"\n}' modules/private-bucket/main.tf
      terraform fmt -recursive && terraform apply -auto-approve
    mistakes:
      - name: puts the tags in the call
        run: sed -i '/source/a tags = { Team = "studio" }' main.tf; terraform apply -auto-approve
        says: inside the module

recap: |
  The bucket has had three addresses, and AWS noticed none of the changes. A plan that only tidies
  code has `0 to add, 0 to change, 0 to destroy`. If yours has more, look for a missing
  [`moved` block](article:import-and-move).

commands:
  terraform init: Also registers each new `module` block.
  terraform state list: Shows each resource's address, with its module.

concepts:
  Address: A resource's module, type and label, such as `module.photos.aws_s3_bucket.this`.
  moved: A block that gives an object in the state a new address, and leaves the object alone.
  Module: A folder of `.tf` files that is called with variables and gives back outputs.

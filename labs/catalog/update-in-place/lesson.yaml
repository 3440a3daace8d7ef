format: 1
title: Update a bucket in place
summary: Add a tag to an S3 bucket, and learn to tell from the plan that the bucket will survive.
language: en
minutes: 10
allow: [solution, skip]

sandbox:
  engine: terraform 1.9
  providers: [aws 5, random]
  services: [s3]
  memory: 1GiB
  workdir: tf-update

introduction: |
  Most of the Terraform that you will ever write changes something that already exists.
  Terraform has two ways to make such a change. It can **update** the resource where it stands,
  or it can **replace** it: destroy it, with all that it holds, and create a new one.

  The plan always tells you which, before anything happens. In this lesson you create a bucket,
  change it, and learn where to look.

  The terminal runs real Terraform against LocalStack, a stand-in for AWS that is yours alone.
  Nothing here costs money, and you need no credentials.

steps:
  - id: create
    title: Create a tagged bucket
    text: |
      You need something to change, so start with one bucket that has one tag. Write its
      description to `main.tf` with the button above the code, or type it in the editor:

      ```hcl file=main.tf
      resource "aws_s3_bucket" "demo" {
        bucket = "my-first-bucket"

        tags = {
          Owner = "student"
        }
      }
      ```

      The bucket has two names. Terraform knows it as `aws_s3_bucket.demo`: keep that one. AWS
      knows it as `my-first-bucket`: choose another if you like.

      > [!DETAILS] Would that name work in real AWS?
      > Hardly: bucket names are shared by all of AWS's customers. A common cure is a `random_id`
      > resource, whose `hex` goes at the end of the name and stays the same from run to run.

      Install the AWS [provider](article:providers), the plugin that turns this file into calls to AWS:

      ```sh run
      terraform init
      ```

      Then create the bucket:

      ```sh run
      terraform apply
      ```

      Terraform shows its plan and waits. Each `+` marks something that it will create. Find the
      line `Plan: 1 to add, 0 to change, 0 to destroy`, then type `yes` and press Enter.
    hints:
      - |
        The order is: write `main.tf`, run `terraform init`, run `terraform apply`. Only the whole
        word `yes` lets the apply go ahead.
      - |
        Tags are case-sensitive. The key is `Owner`, with a capital, and the value is `student`,
        without. If you mend the file, run `terraform apply` again.
      - |
        Only Terraform should write `terraform.tfstate`. If you wrote or edited it yourself,
        press **Restart this step** and begin again.
    success: |
      The bucket `{{ bucket }}` exists. Terraform has noted it in `terraform.tfstate`, its
      record of what it manages.
    checks:
      - state:
          resource: aws_s3_bucket.demo
          expect: {tags.Owner: student}
          remember: {bucket: bucket}
      - &owner_in_cloud
        cloud:
          call: s3.GetBucketTagging
          with: {Bucket: "{{ bucket }}"}
          expect:
            TagSet: {contains: {Key: Owner, Value: student}}
    solution:
      files:
        main.tf: &one_tag |
          resource "aws_s3_bucket" "demo" {
            bucket = "my-first-bucket"

            tags = {
              Owner = "student"
            }
          }
      run: &create terraform init && terraform apply -auto-approve
    alternatives:
      - name: uses a random name and the provider's default tags
        files:
          storage.tf: |
            provider "aws" {
              default_tags {
                tags = { Owner = "student" }
              }
            }

            resource "random_id" "suffix" {
              byte_length = 4
            }

            resource "aws_s3_bucket" "demo" {
              bucket = "demo-${random_id.suffix.hex}"
            }
        run: *create
    mistakes:
      - name: stops before the apply
        files:
          main.tf: *one_tag
        run: terraform init
        says: apply
      - name: writes the state file by hand
        files:
          main.tf: *one_tag
          terraform.tfstate: |
            {
              "version": 4,
              "terraform_version": "1.9.8",
              "serial": 1,
              "lineage": "written-by-hand",
              "outputs": {},
              "resources": [{
                "mode": "managed",
                "type": "aws_s3_bucket",
                "name": "demo",
                "provider": "provider[\"registry.terraform.io/hashicorp/aws\"]",
                "instances": [{
                  "schema_version": 0,
                  "attributes": {
                    "id": "my-first-bucket",
                    "bucket": "my-first-bucket",
                    "tags": {"Owner": "student"},
                    "tags_all": {"Owner": "student"}
                  }
                }]
              }]
            }
        run: terraform init
        says: cloud

  - id: plan
    title: Add a tag and read the plan
    text: |
      Give the bucket a second tag. In the editor, make `tags` in `main.tf` read:

      ```hcl
      tags = {
        Owner       = "student"
        Environment = "learning"
      }
      ```

      Or let this command add the line and tidy the file:

      ```sh run
      grep -q Environment main.tf || sed -i '/Owner/a Environment = "learning"' main.tf; terraform fmt
      ```

      Make a prediction: to add a tag, must Terraform destroy the bucket? Now ask it. A plan
      changes nothing, so it is always safe to run. **Don't apply yet.**

      ```sh run
      terraform plan -detailed-exitcode; echo "exit code: $?"
      ```

      Look for these lines:

      ```plan
        # aws_s3_bucket.demo will be updated in-place
        ~ resource "aws_s3_bucket" "demo" {
            ~ tags = {
                + "Environment" = "learning"
                  "Owner"       = "student"
              }
          }

      Plan: 0 to add, 1 to change, 0 to destroy.
      ```

      Read the [symbols](article:plan-symbols) from the outside in. The `~` before `resource` says
      that the bucket stays and is changed. The `+` marks the one new tag. `Owner` has no symbol,
      so it is left alone.

      > [!DETAILS] Why is the tag shown twice?
      > It is also under `tags_all`, which adds any tags that the provider sets by default.

      With `-detailed-exitcode`, the exit code **2** means "there are changes". It is no error.
    hints:
      - |
        Edit the file first, then run the plan. If you edit the file again, run the plan again.
      - |
        If the plan says `-/+` and `must be replaced`, you changed more than the tags. Find the
        line marked `# forces replacement`, and put its old value back. When you created the
        bucket, its name was `{{ bucket }}`.
      - |
        If the plan says `No changes`, the tag is either missing from the file or already
        applied. **Restart this step** takes your files and your bucket back to how they were
        when this step began.
    success: One update, and nothing to destroy. This plan is safe to apply.
    checks:
      - plan:
          exit_code: 2
          changes: {aws_s3_bucket.demo: update}
          only: true
          after:
            aws_s3_bucket.demo: &both_tags
              tags.Owner: student
              tags.Environment: learning
      - ran: plan
      # Noted afresh, as a student may have renamed the bucket and applied that before planning.
      - state:
          resource: aws_s3_bucket.demo
          remember: {bucket: bucket}
      - *owner_in_cloud
    overtaken:
      - calls:
          not_made: [s3.DeleteBucket, s3.CreateBucket]
      - &both_in_state
        state:
          resource: aws_s3_bucket.demo
          expect: *both_tags
          remember: {bucket: bucket}
      - &both_in_cloud
        cloud:
          call: s3.GetBucketTagging
          with: {Bucket: "{{ bucket }}"}
          expect:
            TagSet:
              contains:
                - {Key: Owner, Value: student}
                - {Key: Environment, Value: learning}
    solution:
      files: &second_tag
        main.tf: |
          resource "aws_s3_bucket" "demo" {
            bucket = "{{ bucket }}"

            tags = {
              Owner       = "student"
              Environment = "learning"
            }
          }
      run: terraform plan -detailed-exitcode
    alternatives:
      - name: applies one step early
        files: *second_tag
        run: terraform apply -auto-approve
    mistakes:
      - name: does not run the plan
        files: *second_tag
        says: plan
      - name: misspells the tag
        files: *second_tag
        run: sed -i s/Environment/Enviroment/ main.tf && terraform plan
        says: [Environment, Enviroment]
      - name: renames the bucket
        files: *second_tag
        run: sed -i 's/bucket = .*/bucket = "another-name"/' main.tf && terraform plan
        says: [replaced, bucket]

  - id: apply
    title: Apply the update
    text: |
      Apply the change. Terraform plans once more and waits, so make a habit of finding
      `0 to destroy` before you type `yes`.

      ```sh run
      terraform apply
      ```

      The first time, Terraform said `Creating...`. This time it says `Modifying...`, and ends
      with:

      ```plan
      Apply complete! Resources: 0 added, 1 changed, 0 destroyed.
      ```

      The whole change was one request to AWS, `PutBucketTagging`. Any files in the bucket
      would still be there. Ask AWS yourself:

      ```sh run
      aws s3api get-bucket-tagging --bucket {{ bucket }}
      ```

      > [!WARNING] When an update is not possible
      > AWS has no request that renames a bucket. If you changed `bucket`, Terraform would have to
      > destroy this one and create another, and the plan would say `-/+` and `forces replacement`.
      > For a database, that is the difference between a routine change and losing the data.
      > Most types have such arguments: a server's `availability_zone` is another.
    hints:
      - |
        A plan alone changes nothing. Run `terraform apply`, and answer `yes`.
      - |
        If the apply offers to destroy anything, answer `no`. In `main.tf`, `bucket` must still
        be `{{ bucket }}`.
      - |
        If the bucket has been destroyed, a new one with the same name is not the same bucket.
        Real AWS has no undo, but this lesson does: press **Restart this step**.
    success: The bucket has its new tag, and it is the same bucket.
    checks:
      - &same_bucket
        all:
          - calls:
              not_made: {call: s3.DeleteBucket, with: {Bucket: "{{ bucket }}"}}
            message: >-
              The bucket was destroyed, and a new one is not the same bucket, even under the same
              name. Press "Restart this step" to get yours back. Then apply a plan that has
              nothing to destroy.
          - any:
              - calls: {not_made: s3.CreateBucket}
              - state:
                  resource: aws_s3_bucket.demo
                  expect: {bucket: "{{ bucket }}"}
            message: >-
              This step changes the bucket that you already have. Press "Restart this step",
              keep the name `{{ bucket }}` in `main.tf`, and apply.
      - *both_in_state
      - *both_in_cloud
      - ran: apply
    overtaken: [*same_bucket, *both_in_state, *both_in_cloud]
    solution:
      run: terraform apply -auto-approve
    alternatives:
      - name: applies a saved plan
        run: terraform plan -out=tags.tfplan && terraform apply tags.tfplan
    mistakes:
      - name: destroys the bucket and creates it again under the same name
        run: terraform apply -replace=aws_s3_bucket.demo -auto-approve
        says: [DeleteBucket, Restart this step]
      - name: renames the bucket
        run: sed -i 's/bucket = .*/bucket = "another-name"/' main.tf && terraform apply -auto-approve
        says: Restart this step
      - name: adds the tag to the state file by hand
        run: |
          jq '.resources[0].instances[0].attributes |= ((.tags, .tags_all).Environment = "learning")' \
            terraform.tfstate > edited && mv edited terraform.tfstate
        says: cloud

  - id: confirm
    title: Confirm that nothing is left to do
    text: |
      After a good apply, three things agree: your configuration, Terraform's state, and the
      bucket itself. A plan reads the real bucket and compares it with your configuration, so
      it proves this. What exit code do you expect now?

      ```sh run
      terraform plan -detailed-exitcode; echo "exit code: $?"
      ```

      You should see `No changes`, and the exit code **0**.

      | Exit code | Meaning |
      |---|---|
      | 0 | Nothing to change |
      | 1 | The plan failed |
      | 2 | There are changes to apply |

      Without `-detailed-exitcode`, a plan with changes also ends with 0. With it, a script can
      tell the two apart. Teams run this every night, to notice when someone has changed a
      resource by hand, which is called **drift**.

      > [!DETAILS] And if nobody is there to type `yes`?
      > In a script, `-auto-approve` skips that question, and `-input=false` turns any other
      > into an error. Nobody reads the plan then, so don't make it a habit at the keyboard.
    hints:
      - |
        Run the plan once more in this step, after your last edit.
      - |
        Exit code 2 means that the file and the bucket differ again. Read the plan to see how.
        Undo your edit or apply it, then plan again.
    success: No changes. Configuration, state and cloud agree.
    checks:
      - plan: {exit_code: 0}
      - ran: plan
      - *both_in_state
      - *both_in_cloud
    solution:
      run: terraform plan -detailed-exitcode
    mistakes:
      - name: edits the file and does not apply it
        run: sed -i s/learning/production/ main.tf && terraform plan -detailed-exitcode
        says: aws_s3_bucket.demo

submission:
  run: terraform init && terraform apply -auto-approve && terraform plan

recap: |
  You changed a live resource without losing it, and you knew beforehand that you would. Before
  each apply, read the [symbol](article:plan-symbols) in front of each resource.

  [OpenTofu](article:terraform-and-opentofu) reads the same files and prints the same symbols.
  Its command is `tofu`.

commands:
  terraform init: Installs the providers that the configuration needs.
  terraform plan: Shows what would change, and changes nothing.
  terraform apply: Plans, asks, then makes the changes.
  terraform plan -detailed-exitcode: Ends with 0 for no changes, 2 for changes, 1 for an error.

concepts:
  Update in place: Marked `~`. The resource stays, and so does all that it holds.
  Replacement: Marked `-/+`. The resource is destroyed with all that it holds, and a new one is created.
  State: Terraform's [record](article:state) of what it manages, in `terraform.tfstate`.

format: 1
title: An apply that stops halfway
summary: Hit a quota and outlive your credentials, then finish the job or back out of it.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  services: [s3, sns, ssm, logs, iam, sts]
  workdir: photos

files:
  main.tf: |
    resource "aws_sns_topic" "uploads" {
      name = "photo-uploads"
    }

    resource "aws_cloudwatch_log_group" "app" {
      name = "/photos/app"
    }

    resource "aws_s3_bucket" "originals" {
      bucket        = "photos-originals"
      force_destroy = true
    }

    resource "aws_s3_bucket" "thumbnails" {
      bucket = "photos-thumbnails"

      tags = {
        MadeFrom = aws_s3_bucket.originals.bucket
      }
    }

    resource "aws_ssm_parameter" "thumbnails" {
      name  = "/photos/thumbnails-bucket"
      type  = "String"
      value = aws_s3_bucket.thumbnails.bucket
    }
setup: terraform init

introduction: |
  A plan says what Terraform will ask for. It can't promise that the cloud will agree.

  You are launching a photo service today, and the cloud is going to refuse you three times. You
  will learn what a failed apply leaves behind, and the two ways on from there.

steps:
  - id: quota
    title: Hit a quota
    faults:
      - {kind: quota, call: s3.CreateBucket, limit: 1}
    text: |
      `main.tf` describes five resources, two of them buckets. Your account is new, and its
      **quota** is one bucket. Terraform does not know that, so the plan will look fine.

      Answer the first question below. Then apply, and type `yes`:

      ```sh run
      terraform apply
      ```

      An error has three parts worth finding: the resource, after `with`, the request that was
      refused, and the cloud's own code for the reason. Here the code is `TooManyBuckets`.

      Now take stock. Ask the state, and then the cloud:

      ```sh run
      terraform state list; aws s3 ls
      ```

      Two resources are missing, but there was only one error. The **Graph** shows why.
    hints:
      - A plan creates nothing, so it meets no quota. Only the apply does.
      - Count the lines of `terraform state list`. Did the apply print `Destroying...` after its error?
    success: |
      Three resources exist and are recorded. One was refused. The parameter refers to that one,
      so it was never tried. Nothing was rolled back.
    checks:
      - quiz:
          question: When one resource fails, what becomes of those that the apply has already made?
          options:
            - They are destroyed again
            - &stay They stay, and the state records them
            - They stay, but the state does not know of them
          answer: *stay
      - calls:
          made: {call: s3.CreateBucket, error: TooManyBuckets}
        message: Only an apply meets the quota. Apply `main.tf` as it is, with both buckets.
      - state:
          resource: aws_s3_bucket.originals
          expect: {bucket: photos-originals}
      - quiz:
          question: How many resources does the state hold after the failure?
          answer: ["3", three, "٣"]
    solution:
      run: terraform apply -auto-approve; terraform state list
      answer: [*stay, "3"]
    mistakes:
      - name: trusts the clean plan
        run: terraform plan
        answer: [*stay, "3"]
        says: Only an apply meets the quota

  - id: finish
    title: Remove the cause and carry on
    setup: echo "a photo" | aws s3 cp - s3://photos-originals/first.jpg
    actions:
      - {label: Ask for a higher quota, clear_faults: true}
    text: |
      Every apply ends in one of two ways, and both write the state and free the lock:

      ```mermaid
      flowchart TD
        accTitle: How an apply ends
        work[Lock, plan, call the cloud] --> refused(Was a call refused?)
        refused -- no --> done[Record everything, unlock]
        refused -- yes --> part[Record what was made, unlock]
        part --> wanted(Still want the change?)
        wanted -- yes --> mend[Remove the cause]
        wanted -- no --> undo[Take it out of the files]
        mend --> again[Apply again]
        undo --> again
      ```

      It is tempting to destroy everything and start clean. But the half that exists is real, and
      a first user has already uploaded a photo to it.

      See what is left to do:

      ```sh run
      terraform plan
      ```

      The plan has only the two missing resources. Remove the cause with the button below, which
      stands for a request to AWS support, and finish the job.
    hints:
      - A quota does not go away when you try again. Press **Ask for a higher quota** first.
      - Then run the same `terraform apply`. It needs no option to carry on.
    success: All five exist, and the photo is still there. The second apply did only what the first had left.
    checks:
      - &photos_kept
        calls:
          not_made: {call: s3.DeleteBucket, with: {Bucket: photos-originals}}
        message: The bucket of originals was destroyed, and the users' photos with it. Press "Restart this step".
      - state: aws_s3_bucket.thumbnails
        message: The service needs both buckets. Have the quota raised, then apply.
      - cloud:
          call: ssm.GetParameter
          with: {Name: /photos/thumbnails-bucket}
    solution:
      actions: [Ask for a higher quota]
      run: terraform apply -auto-approve
    mistakes:
      - name: only tries again
        run: terraform apply -auto-approve
        says: quota raised
      - name: destroys everything to start clean
        actions: [Ask for a higher quota]
        run: terraform destroy -auto-approve && terraform apply -auto-approve
        says: [photos, Restart this step]

  - id: expire
    title: Outlive your credentials
    faults:
      - {kind: expired_credentials, call: iam.PutRolePolicy}
    text: |
      The program that makes thumbnails needs a role, and a policy that lets it read the originals:

      ```hcl file=access.tf
      resource "aws_iam_role" "resizer" {
        name = "resizer"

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
        name = "read-originals"
        role = aws_iam_role.resizer.name

        policy = jsonencode({
          Version = "2012-10-17"
          Statement = [{
            Effect   = "Allow"
            Action   = "s3:GetObject"
            Resource = "${aws_s3_bucket.originals.arn}/*"
          }]
        })
      }
      ```

      You signed in almost an hour ago, and your credentials last an hour. Apply:

      ```sh run
      terraform apply
      ```

      Read the error, and find the refused request in **Cloud calls**. The error quotes a line of
      `access.tf`. Is that line at fault?
    hints:
      - Write `access.tf` first, then apply and type `yes`. This apply is meant to fail.
      - The quoted line only says which resource was being made. The reason is the code `ExpiredToken`.
    success: |
      The role exists without its policy, so a program that used it now would be denied everything.
      A half-made change can be worse than none, which is why you try it in a test account first.
    checks:
      - calls:
          made: {call: iam.PutRolePolicy, error: ExpiredToken}
        message: Write `access.tf`, and apply it until it fails.
      - state: aws_iam_role.resizer
      - quiz:
          question: What has to change before the apply can succeed?
          options:
            - The policy in the file
            - The state
            - The credentials
          answer: The credentials
        message: An error quotes the resource that was being made, even when the file is right. Go by the error's code.
    solution:
      files: &access
        access.tf: |
          resource "aws_iam_role" "resizer" {
            name = "resizer"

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
            name = "read-originals"
            role = aws_iam_role.resizer.name

            policy = jsonencode({
              Version = "2012-10-17"
              Statement = [{
                Effect   = "Allow"
                Action   = "s3:GetObject"
                Resource = "${aws_s3_bucket.originals.arn}/*"
              }]
            })
          }
      run: terraform apply -auto-approve
      answer: The credentials
    mistakes:
      - name: blames the quoted line
        files: *access
        run: terraform apply -auto-approve
        answer: The policy in the file
        says: even when the file is right

  - id: renew
    title: Sign in again
    faults:
      - {kind: expired_credentials, call: "*"}
    actions:
      - {label: Sign in again, clear_faults: true}
    text: |
      Now AWS refuses you everything. Even a plan fails, because a plan reads the cloud:

      ```sh run
      terraform plan
      ```

      The quickest test of credentials leaves Terraform out. It asks AWS who you are:

      ```sh run
      aws sts get-caller-identity
      ```

      At work you would now run something like `aws sso login`. Here the button does it. Repeat
      the test, and when it answers, give the role its policy.

      > [!TIP] Sign in just before a long apply
      > If the state is kept in S3, expired credentials also stop Terraform from saving it. It then
      > writes `errored.tfstate` in your folder. [Keep that file](article:failed-apply).
    hints:
      - Press **Sign in again**. No edit of your files can renew credentials.
      - Run `terraform apply`. Its plan should have one resource to add.
    success: The role has its policy. The cause was new, but the cure was the same, and the role was not made twice.
    checks:
      - *photos_kept
      - state: aws_iam_role_policy.read
        message: The policy is still missing. Sign in again, then apply.
      - cloud:
          call: iam.GetRolePolicy
          with: {RoleName: resizer, PolicyName: read-originals}
    solution:
      actions: [Sign in again]
      run: terraform apply -auto-approve
    mistakes:
      - name: tries to get round the failing refresh
        run: terraform apply -refresh=false -auto-approve
        says: Sign in again
      - name: destroys the bucket to start its policy over
        actions: [Sign in again]
        run: terraform destroy -target=aws_s3_bucket.originals -auto-approve
        says: Restart this step

  - id: back-out
    title: Back out of a change
    faults:
      - {kind: quota, call: s3.CreateBucket, limit: 2}
    text: |
      The team wants to try videos too:

      ```hcl file=video.tf
      resource "aws_sns_topic" "videos" {
        name = "video-uploads"
      }

      resource "aws_s3_bucket" "videos" {
        bucket = "photos-videos"
      }
      ```

      ```sh run
      terraform apply
      ```

      The quota again, and this time it will not be raised. The experiment is off, but half of it
      exists.

      Terraform has no undo command. Get back to where you were: no video topic in the cloud, the
      photo service untouched, and a plan that has no changes.

      > [!WARNING] Read the plan before you type `yes`
      > `terraform destroy` does not take back the last apply. It removes everything in the state.
    hints:
      - An apply makes the cloud match the files. What did the files say before the experiment?
      - Run `rm video.tf`, then `terraform apply`. The plan should destroy exactly one resource.
    success: The topic is gone and the photos are safe. To undo a change, you apply the files as they were before it.
    checks:
      - *photos_kept
      - calls:
          made: {call: sns.CreateTopic, with: {Name: video-uploads}}
        message: First apply `video.tf`, and see it fail.
      - cloud:
          call: sns.ListTopics
          expect:
            Topics[].TopicArn: {not: {contains: {matches: ":video-uploads$"}}}
        message: >-
          The video topic still exists. An apply destroys it if it is in the state and not in the
          files. After `state rm`, only `aws sns delete-topic` can.
      - all:
          - state: aws_sns_topic.uploads
          - state: aws_cloudwatch_log_group.app
          - state: aws_s3_bucket.originals
          - state: aws_s3_bucket.thumbnails
          - state: aws_ssm_parameter.thumbnails
          - state: aws_iam_role.resizer
          - state: aws_iam_role_policy.read
        message: The seven resources of the photo service must stay.
      - plan: {exit_code: 0}
    solution:
      files: &video
        video.tf: |
          resource "aws_sns_topic" "videos" {
            name = "video-uploads"
          }

          resource "aws_s3_bucket" "videos" {
            bucket = "photos-videos"
          }
      run: |
        terraform apply -auto-approve
        rm video.tf
        terraform apply -auto-approve
    alternatives:
      - name: deletes the topic by hand
        files: *video
        run: |
          terraform apply -auto-approve
          aws sns delete-topic --topic-arn arn:aws:sns:us-east-1:000000000000:video-uploads
          rm video.tf
    mistakes:
      - name: takes destroy for an undo
        files: *video
        run: terraform apply -auto-approve; terraform destroy -auto-approve
        says: [photos, Restart this step]
      - name: only deletes the file
        files: *video
        run: terraform apply -auto-approve; rm video.tf
        says: still exists

recap: |
  A failed apply keeps what it made, records it, and stops. Read the error's code, then either
  remove the cause or take the change out of the files, and apply again.

  `terraform destroy` is a way out only where everything may go, as in a test account. Keep
  [When an apply fails](article:failed-apply) at hand for the real thing.

commands:
  terraform state list: Lists what the state holds, which after a failure is what was made.
  terraform plan: After a failure, shows what is left to do.
  aws sts get-caller-identity: Tests your credentials, and says whose they are.

concepts:
  Partial apply: Some changes were made and others not. Terraform never rolls back.
  Quota: The cloud's limit on how many of a thing an account may have. A plan does not check it.
  Backing out: Applying the files as they were before the change.

format: 1
title: Share the state in S3
summary: Move the state to a bucket, work on it from two folders, and see its lock keep them apart.
language: en
minutes: 25
allow: [solution, skip]

sandbox:
  services: [s3, dynamodb, ssm]
  workdir: cafe

introduction: |
  A [state](article:state) on your laptop can be lost with it, and nobody else can use it. A
  **backend** keeps the state somewhere that the whole team can reach.

  So far you have run a café's ordering system alone: its opening hours, and a password for the
  till. A colleague joins you today.

files:
  main.tf: |
    resource "aws_ssm_parameter" "hours" {
      name           = "/cafe/hours"
      type           = "String"
      insecure_value = "8-18"
    }

    resource "random_password" "till" {
      length  = 10
      special = false
    }

    output "till_password" {
      value     = random_password.till.result
      sensitive = true
    }

setup: terraform init && terraform apply -auto-approve

steps:
  - id: home
    title: Make a home for the state
    text: |
      The bucket must exist before Terraform can keep a state in it, and a destroy must never take it
      along. So make it outside this configuration:

      ```sh run
      aws s3 mb s3://cafe-state
      ```

      A DynamoDB table will hold the lock. Its key must be called `LockID`:

      ```sh run
      aws dynamodb create-table --table-name cafe-locks --billing-mode PAY_PER_REQUEST \
        --attribute-definitions AttributeName=LockID,AttributeType=S \
        --key-schema AttributeName=LockID,KeyType=HASH --query TableDescription.TableStatus
      ```

      In S3 there is no `.backup` file: each write takes the place of the last. Have the bucket keep
      every version. Complete this command, and run it:

      ```sh
      aws s3api put-bucket-versioning --bucket BUCKET --versioning-configuration Status=Enabled
      ```
    hints:
      - Run the two blocks, then the third command with the bucket's name, `cafe-state`.
      - "`aws s3api get-bucket-versioning --bucket cafe-state` should say `Enabled`."
    success: The bucket will keep every state that is ever written to it.
    checks:
      - cloud:
          call: s3.GetBucketVersioning
          with: {Bucket: cafe-state}
          expect: {Status: Enabled}
        message: Make the bucket and turn on versioning. Without it, one bad write is the end of the state.
      - cloud:
          call: dynamodb.DescribeTable
          with: {TableName: cafe-locks}
          expect: {Table.KeySchema: [{AttributeName: LockID, KeyType: HASH}]}
    solution: |
      aws s3 mb s3://cafe-state
      aws s3api put-bucket-versioning --bucket cafe-state --versioning-configuration Status=Enabled
      aws dynamodb create-table --table-name cafe-locks --billing-mode PAY_PER_REQUEST \
        --attribute-definitions AttributeName=LockID,AttributeType=S \
        --key-schema AttributeName=LockID,KeyType=HASH
    mistakes:
      - name: skips versioning
        run: aws s3 mb s3://cafe-state
        says: one bad write

  - id: migrate
    title: Move the state
    text: |
      Tell Terraform where the state belongs. `key` is its name in the bucket, and each configuration
      needs its own. A backend is read before anything else, so write its settings out in full,
      without variables.

      ```hcl file=backend.tf
      terraform {
        backend "s3" {
          bucket         = "cafe-state"
          key            = "cafe/terraform.tfstate"
          region         = "us-east-1"
          dynamodb_table = "cafe-locks"
        }
      }
      ```

      The file alone moves nothing. `init` does, and asks whether to copy the state that you have.
      Think what a plan would do with an empty one, then answer:

      ```sh run
      terraform init -migrate-state
      ```

      Confirm that the state has arrived, and that Terraform still knows its resources:

      ```sh run
      aws s3 ls --recursive s3://cafe-state; terraform plan
      ```

      > [!DETAILS] Is the table still needed?
      > From version 1.10, Terraform and OpenTofu can keep the lock in the bucket itself, with
      > `use_lockfile = true`. Terraform 1.9 needs the table, and many teams still have one.
    hints:
      - Answer `yes`. With an empty state, Terraform would try to create everything again.
      - If you answered `no`, press **Restart this step**.
    success: The state is in S3, and the plan is as clean as before.
    checks:
      - cloud:
          call: s3.GetObject
          with: &object {Bucket: cafe-state, Key: cafe/terraform.tfstate}
          expect: {"from_json(Body).resources[].name": {contains: [hours, till]}}
        message: >-
          Your state is not in the bucket. Run `terraform init -migrate-state`, and answer `yes`. If
          you have answered `no`, press **Restart this step**.
      - state:
          resource: random_password.till
          remember: {password: result}
      - plan: {exit_code: 0}
    solution:
      files: &backend
        backend.tf: |
          terraform {
            backend "s3" {
              bucket         = "cafe-state"
              key            = "cafe/terraform.tfstate"
              region         = "us-east-1"
              dynamodb_table = "cafe-locks"
            }
          }
      run: echo yes | terraform init -migrate-state
    mistakes:
      - name: declines the copy
        files: *backend
        run: echo no | terraform init -migrate-state
        says: not in the bucket

  - id: secrets
    title: See what it holds
    text: |
      Terraform takes care not to print the till's password:

      ```sh run
      terraform output
      ```

      Now be someone who has no Terraform, and may only read the bucket. Find the password:

      ```sh run
      aws s3 cp s3://cafe-state/cafe/terraform.tfstate - | jq .outputs
      ```

      `sensitive` hides a value on the screen, and that is all. Whoever can read the state can read
      every secret in it, so give few people access to this bucket. Encryption in S3 does not change
      that, as S3 decrypts for whoever may read.

      The move also left a copy of the state in this folder. Find it, and delete it:

      ```sh run
      grep -l till_password *
      ```
    hints:
      - The password is the `value` of `till_password`. Type it without the quotes.
      - Keep `main.tf`, which only names the output. Run `rm terraform.tfstate*`.
    success: The secret is now in one place, where you can control who reads it.
    checks:
      - file: {path: terraform.tfstate.backup, absent: true}
        message: The old backup still holds the password, and nothing will keep it up to date. Delete it.
      - file: main.tf
        message: "`main.tf` holds no secret, and you need it. Press **Restart this step**."
      - quiz:
          question: What is the till's password?
          answer: "{{ password }}"
    solution:
      run: rm -f terraform.tfstate terraform.tfstate.backup
      answer: "{{ password }}"
    mistakes:
      - name: deletes only the empty state file
        run: rm -f terraform.tfstate
        answer: "{{ password }}"
        says: still holds the password

  - id: colleague
    title: Work from a second copy
    text: |
      Your colleague gets the code and no state, as they would from Git:

      ```sh run
      mkdir -p ~/colleague && cp ~/cafe/*.tf ~/cafe/.terraform.lock.hcl ~/colleague
      ```

      Open a second terminal to be the colleague. Will their first plan have `2 to add`? Run this
      there:

      ```sh
      cd ~/colleague && terraform init && terraform plan
      ```

      `No changes`: `backend.tf` led them to the same state.

      Their first job is to keep the café open later. In that terminal, change the hours to `8-22`
      in **their** `main.tf`, and apply. Leave your own copy in `~/cafe` as it is.
    hints:
      - Edit `~/colleague/main.tf`, with `nano main.tf` or with `sed -i s/8-18/8-22/ main.tf`.
      - Then run `terraform apply` in `~/colleague`. If it wants to add anything, `backend.tf` is missing.
    success: Your colleague changed a resource that you created, and no state file changed hands.
    checks:
      - ran: {dir: ../colleague, command: apply}
        message: Apply in `~/colleague`, with a copy of every `.tf` file, `backend.tf` included.
      - &late
        cloud:
          call: ssm.GetParameter
          with: {Name: /cafe/hours}
          expect: {Parameter.Value: 8-22}
        message: The hours should be `8-22`, as the colleague's apply sets them.
      - cloud:
          call: s3.GetObject
          with: *object
          expect:
            "from_json(Body).resources[?name=='hours'].instances[].attributes.insecure_value": [8-22]
    solution: |
      mkdir -p ~/colleague && cp *.tf .terraform.lock.hcl ~/colleague && cd ~/colleague
      sed -i s/8-18/8-22/ main.tf
      terraform init && terraform apply -auto-approve
    mistakes:
      - name: leaves backend.tf behind
        run: |
          mkdir -p ~/colleague && cp main.tf ~/colleague && cd ~/colleague
          sed -i s/8-18/8-22/ main.tf
          terraform init && terraform apply -auto-approve
        says: [backend.tf, ParameterAlreadyExists]

  - id: lock
    title: Get in each other's way
    text: |
      Switch back to your own terminal. Start an apply, and **leave it waiting** at its question:

      ```sh run
      cd ~/cafe && terraform apply
      ```

      In the colleague's terminal, run `terraform plan`. It stops with
      `Error acquiring the state lock`, and says who holds the lock and since when. Your apply wrote
      an item to the table, and nobody else gets in until it ends.

      Now go back and read the plan that is waiting for you. You changed nothing, so why is there
      anything to do?

      ```plan
            ~ insecure_value = "8-22" -> "8-18"
      ```

      The backend shares the state, but not the code, and yours is out of date. Answer `no`. Then
      bring your `main.tf` up to date, as `git pull` would, so that your plan has no changes.
    hints:
      - |
        The colleague's plan must run while your apply is waiting. If your apply has nothing to ask,
        use `terraform apply -replace=random_password.till`, and answer `no` afterwards.
      - To catch up, run `cp ~/colleague/main.tf ~/cafe`.
      - If you answered `yes`, the café closes at 18 again. Copy the file, and apply once more.
    success: The lock keeps two runs apart. Only up-to-date code keeps one from undoing the other.
    checks:
      - calls:
          made: {call: dynamodb.PutItem, error: ConditionalCheckFailedException}
        message: Nobody has run into the lock yet. Plan in one terminal while an apply waits in the other.
      - *late
      - plan: {exit_code: 0}
        message: Your code is behind your colleague's. Copy their `main.tf` to `~/cafe`.
    solution: |
      {
        until grep -qs 'Enter a value' /tmp/apply.log || ((SECONDS > 240)); do sleep 0.2; done
        terraform -chdir=../colleague plan >&2
        echo no
      } | terraform apply -replace=random_password.till >/tmp/apply.log
      rm /tmp/apply.log
      cp ~/colleague/main.tf .
    mistakes:
      - name: applies the old code, with nobody in the way
        run: terraform apply -auto-approve
        says: [8-22, 8-18]

  - id: unlock
    title: Clear a lock that was left behind
    # OpenTofu removes a lock only if its text is just as it would write it, in this order.
    setup: |
      info=$(jq -nc --arg now "$(date -u -d '1 hour ago' +%FT%TZ)" '{
        ID: "5b1f7c52-9d3e-4a86-b0c4-2e7a61d8f903", Operation: "OperationTypeApply",
        Info: "", Who: "colleague@laptop", Version: "1.9.8", Created: $now,
        Path: "cafe-state/cafe/terraform.tfstate"}')
      aws dynamodb put-item --table-name cafe-locks --item \
        "$(jq -nc --arg info "$info" '{LockID: {S: ($info | fromjson.Path)}, Info: {S: $info}}')"
    text: |
      Your colleague's battery died while an apply was waiting for its `yes`. A lock in a table
      outlives the program that took it, so now nobody can work:

      ```sh run
      cd ~/cafe && terraform plan
      ```

      Read `Who` and `Created`. You have phoned them, and nothing is running. Only then is it safe to
      break a lock:

      ```sh
      terraform force-unlock LOCK_ID
      ```

      Do that, and plan again.

      > [!WARNING] Don't reach for -lock=false
      > The error mentions it, but it leaves the lock in place for everyone else. And if the other
      > run were alive, the two of you would overwrite each other's state.
    hints:
      - The lock's id is on the line `ID`, under `Lock Info`. Don't take the id of the request.
      - Run `terraform force-unlock 5b1f7c52-9d3e-4a86-b0c4-2e7a61d8f903`, and answer `yes`.
    success: The lock is free, and the state is as it was.
    checks:
      - cloud:
          call: dynamodb.GetItem
          with:
            TableName: cafe-locks
            Key: {LockID: {S: cafe-state/cafe/terraform.tfstate}}
          expect: {Item.Info.S: {exists: false}}
        message: The lock is still in the table, so everyone else is still shut out.
      - ran: plan
    solution: terraform force-unlock -force 5b1f7c52-9d3e-4a86-b0c4-2e7a61d8f903 && terraform plan
    mistakes:
      - name: goes round the lock
        run: terraform plan -lock=false
        says: still shut out

recap: |
  | The risk | What guards against it |
  |---|---|
  | A lost laptop | The state is in a bucket |
  | A bad write | The bucket keeps versions |
  | Two runs at once | The lock |
  | A leaked secret | Few people may read the bucket |
  | Old code undoing new work | You: pull first, and read the plan |

commands:
  terraform init -migrate-state: Copies the state to the backend that the code now names.
  terraform force-unlock LOCK_ID: Removes a lock whose run is dead. It does not stop a live one.

concepts:
  Backend: Where Terraform keeps the state. By default that is a local file.
  State lock: A mark that one run is using the state. Others fail until it is removed.

format: 1
title: Apply exactly what was reviewed
summary: Save a plan to a file and apply it. Then see one go stale, and pull a secret out of another.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  services: [s3, logs, sns, ssm]
  workdir: bookshop

files:
  main.tf: |
    resource "aws_cloudwatch_log_group" "app" {
      name              = "/bookshop/app"
      retention_in_days = 7
    }
  invoices.tf: |
    resource "aws_s3_bucket" "invoices" {
      bucket        = "bookshop-invoices"
      force_destroy = true
    }
  .gitignore: |
    .terraform/
    *.tfstate
    *.tfstate.*

setup: |
  terraform init
  terraform apply -auto-approve
  echo 'Two books, paid' | aws s3 cp - s3://bookshop-invoices/0001.txt
  git init -q -b main
  git add .
  git -c user.name=Bookshop -c user.email=team@example.com commit -qm 'Describe the bookshop'

introduction: |
  A plain `terraform apply` does not carry out the plan that you read ten minutes ago. It makes a
  new one, from whatever the files and the cloud hold now. Alone on a test account, you can simply
  read it again. In a team, one person approves a plan and a pipeline applies it later.

  A **saved plan** closes that gap. In this lesson you share a bookshop's configuration with busy
  colleagues, and find out what the file protects you from, and what it gives away.

steps:
  - id: save
    title: Save a plan
    text: |
      In `main.tf`, make the log group keep its logs for **30** days. Then plan, and save the plan
      in a file. **Don't apply yet.**

      ```sh run
      terraform plan -out=logs.tfplan
      ```

      The file is not text. A reviewer reads it like this:

      ```sh run
      terraform show logs.tfplan
      ```

      Make sure that it has one update, and nothing to destroy. This is what gets approved.
    hints:
      - |
        The file holds the configuration as it was when you planned. After an edit, save it again.
      - |
        Set `retention_in_days = 30`, then run `terraform plan -out=logs.tfplan`.
    success: "`logs.tfplan` holds one update, and nothing has changed in the cloud."
    points: 0
    checks:
      - plan:
          file: logs.tfplan
          stale: false
          changes: {aws_cloudwatch_log_group.app: update}
          only: true
          after: {aws_cloudwatch_log_group.app: {retention_in_days: 30}}
    overtaken:
      - &thirty
        cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /bookshop/app}
          expect: {"logGroups[0].retentionInDays": 30}
    solution:
      run: sed -i 's/= 7$/= 30/' main.tf && terraform plan -out=logs.tfplan
    mistakes:
      - name: saves the plan's text
        run: sed -i 's/= 7$/= 30/' main.tf && terraform plan > logs.tfplan
        says: not a saved plan
      - name: edits after saving
        run: terraform plan -out=logs.tfplan && sed -i 's/= 7$/= 30/' main.tf
        says: would not change

  - id: apply
    title: Apply the file, not the folder
    setup: rm -f invoices.tf
    text: |
      Your plan is approved. Meanwhile, a colleague's bad merge has reached your folder, and
      `invoices.tf` is gone. See what a plain apply would offer to do now:

      ```sh run
      terraform plan
      ```

      Nobody approved that. Apply the saved plan. It asks for no `yes`: naming the file is your
      consent.

      ```sh run
      terraform apply logs.tfplan
      ```

      One change, and nothing destroyed. The file has its own copy of the configuration, so the
      folder did not matter. But the danger still waits for the next plan, so undo the merge:

      ```sh run
      git restore invoices.tf
      ```
    hints:
      - |
        Put the file's name after `apply`. If Terraform asks for a `yes`, it has made a new plan:
        answer `no`.
      - |
        If you saved over `logs.tfplan` in this step, it now destroys the bucket. Restore
        `invoices.tf`, and save the plan again.
    success: What was approved is what was applied, and the invoices are safe.
    checks:
      - calls: {not_made: s3.DeleteBucket}
        message: The invoices are gone. You applied a new plan, made after the bad merge, and not the approved one.
      - *thirty
      - &mended
        plan: {changes: {aws_s3_bucket.invoices: no-op}}
        message: The next plan must leave the invoices alone. Bring their file back with `git restore invoices.tf`.
      - ran: apply logs.tfplan
        message: Apply the saved file. If a plain apply has made the change already, press "Restart this step".
    overtaken:
      - calls: {not_made: [logs.PutRetentionPolicy, s3.DeleteBucket]}
      - *thirty
      - *mended
    solution:
      run: terraform apply logs.tfplan; git restore invoices.tf
    mistakes:
      - name: runs a plain apply
        run: terraform apply -auto-approve
        says: new plan
      - name: leaves the bad merge in place
        run: terraform apply logs.tfplan
        says: [git restore, destroyed]

  - id: stale
    title: Let a plan go stale
    text: |
      The auditors want more. In `main.tf`, keep the logs for **90** days, and save a new plan:

      ```sh run
      terraform plan -out=logs.tfplan
      ```

      While it waits for approval, a colleague applies a change to quite another resource. Press
      **Let a colleague apply first**.

      The two changes have nothing in common. Will your plan still apply?

      ```sh run
      terraform apply logs.tfplan
      ```

      ```plan
      Error: Saved plan is stale
      ```

      The state has a serial number, which rises whenever the state changes. A saved plan notes
      that number, and is refused if it has moved. No option overrides this. The error is what
      this step asks for.
    actions:
      - label: Let a colleague apply first
        run: |
          cat > alerts.tf <<END
          resource "aws_sns_topic" "alerts" {
            name         = "alerts"
            display_name = "Release $(date +%s)"
          }
          END
          terraform apply -auto-approve -lock-timeout=60s -target=aws_sns_topic.alerts
    hints:
      - |
        The order matters: edit, save the plan, press the button, apply the file.
      - |
        If your apply went through, the colleague came too early or too late. Save the plan again,
        press the button again, and apply.
    success: Terraform refused a plan that was made for an older state, and changed nothing.
    checks:
      - cloud:
          call: sns.ListTopics
          expect: {"Topics[].TopicArn": {contains: {matches: ":alerts$"}}}
        message: Your colleague has not applied yet. Save your plan, then press "Let a colleague apply first".
      - plan:
          file: logs.tfplan
          stale: true
          after: {aws_cloudwatch_log_group.app: {retention_in_days: 90}}
      - ran: {command: apply logs.tfplan, error: Saved plan is stale}
    solution:
      before: sed -i 's/= 30$/= 90/' main.tf && terraform plan -out=logs.tfplan
      actions: [Let a colleague apply first]
      run: terraform apply logs.tfplan
    mistakes:
      - name: lets the colleague go before the plan is saved
        actions: [Let a colleague apply first]
        run: sed -i 's/= 30$/= 90/' main.tf && terraform plan -out=logs.tfplan
        says: can still be applied
      - name: applies the old plan again
        actions: [Let a colleague apply first]
        run: terraform apply logs.tfplan
        says: [retention_in_days, "90"]

  - id: again
    title: Plan again, and find the blind spot
    text: |
      The only cure for a stale plan is a new plan, and a new review. Save one, and read it:

      ```sh run
      terraform plan -out=logs.tfplan
      ```

      This time somebody goes round Terraform, and sets the retention to 365 days in the AWS
      console. Press **Change the retention by hand**.

      Will your plan be refused again? Try it, and ask AWS what came of it:

      ```sh run
      terraform apply logs.tfplan
      ```

      ```sh run
      aws logs describe-log-groups --query 'logGroups[].retentionInDays'
      ```

      > [!DETAILS] Why did that happen?
      > A change by hand does not touch the state, so the serial number stays. And applying a saved
      > plan does not begin by reading the cloud again. The file fixes what Terraform will do, not
      > the world in which it does it. So apply a plan soon after it is made.
    actions:
      - label: Change the retention by hand
        run: aws logs put-retention-policy --log-group-name /bookshop/app --retention-in-days 365
    hints:
      - |
        Save the plan, press the button, then apply the file.
      - |
        If AWS still says 365, your plan did not write the retention after the button did. Save a
        new plan, and apply that.
    success: The logs are kept for 90 days. A saved plan notices other applies, but not changes by hand.
    checks:
      - cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /bookshop/app}
          expect: {"logGroups[0].retentionInDays": 90}
        message: The logs are not kept for 90 days. Save a new plan, and apply that file.
      - ran: apply *plan
      - quiz:
          question: What does a saved plan do about a change by hand to the same setting?
          options:
            - It is refused as stale
            - It keeps the change, and warns of it
            - It overwrites the change, with no warning
          answer: &overwrites It overwrites the change, with no warning
        message: Compare the 365 days that were set by hand with what AWS says after your apply.
    solution:
      before: terraform plan -out=logs.tfplan
      actions: [Change the retention by hand]
      run: terraform apply logs.tfplan
      answer: *overwrites
    mistakes:
      - name: tries to force the stale plan
        run: terraform apply -auto-approve -lock=false logs.tfplan
        answer: *overwrites
        says: Save a new plan

  - id: secret
    title: Find the secret in a plan
    setup: |
      cat > payments.tf <<'END'
      variable "payment_key" {
        type      = string
        sensitive = true
      }

      resource "aws_ssm_parameter" "payment_key" {
        name  = "/bookshop/payment-key"
        type  = "SecureString"
        value = var.payment_key
      }
      END
      TF_VAR_payment_key=walrus-4417 terraform plan -out=payments.tfplan
    text: |
      A colleague has added `payments.tf`, and sent you `payments.tfplan` to review. It stores the
      key to the shop's payment service. You are not meant to know that key, so its variable is
      marked `sensitive`.

      ```sh run
      terraform show payments.tfplan
      ```

      The value is hidden. But Terraform can apply this file without asking for the key, so the key
      must be inside. A plan is a zip archive, with no encryption:

      ```sh run
      unzip -l payments.tfplan
      ```

      It holds the changes, the configuration, and the whole state. Terraform will also print it as
      JSON, for other programs to read. These are the parts:

      ```sh run
      terraform show -json payments.tfplan | jq keys
      ```

      Change what follows `jq` to look into the likely part, and find the key.
    hints:
      - |
        The key came in through a variable. `jq .NAME` prints the part called `NAME`.
      - |
        Run `terraform show -json payments.tfplan | jq .variables`.
    success: It took one command and no password. `sensitive` hides a value on the screen, and does nothing for the file.
    checks:
      - quiz:
          question: What is the payment key?
          answer: [walrus-4417, '"walrus-4417"']
        message: The plan's text hides the key. Look for it in the JSON.
    solution:
      run: terraform show -json payments.tfplan | jq .variables
      answer: walrus-4417
    mistakes:
      - name: reads only the plan's text
        run: terraform show payments.tfplan
        answer: (sensitive value)
        says: JSON

  - id: tidy
    title: Treat the file as a secret
    text: |
      Apply your colleague's plan. Nobody asks you for the key:

      ```sh run
      terraform apply payments.tfplan
      ```

      The plan is used up, but the key is still in it. Ask Git what your next `git add .` would take:

      ```sh run
      git status --short
      ```

      Two things are left for you to do:

      1. Add one pattern to `.gitignore`, for every file whose name ends in `.tfplan`.
      2. Delete `payments.tfplan`.

      > [!WARNING] From now on, every plan holds the key
      > The key is in the state now, and each saved plan has a copy of the state. If you keep
      > [saved plans](article:saved-plans) as a record of what was approved, guard them as you
      > guard the state. A secret that has leaked, as this one has to you, must be changed.
    hints:
      - |
        `.gitignore` has such a pattern for the state already. Copy its form.
      - |
        Run `echo '*.tfplan' >> .gitignore`, then `rm payments.tfplan`.
      - |
        If the plan is stale or deleted, run `terraform apply`, and type the key that you found.
    success: The key is stored, its plan is deleted, and Git will pass over the next one.
    checks:
      - cloud:
          call: ssm.GetParameter
          with: {Name: /bookshop/payment-key, WithDecryption: true}
          expect: {Parameter.Value: walrus-4417}
        message: The key is not stored yet. Apply `payments.tfplan`.
      - file:
          path: .gitignore
          content: {matches: '^(\*\*/|/)?\*\.?(tf)?plan\*? *$'}
        message: Git should ignore any file whose name ends in `.tfplan`, and not only today's.
      - file: {path: payments.tfplan, absent: true}
        message: The used plan still holds the key. Delete it.
    solution:
      run: terraform apply payments.tfplan && echo '*.tfplan' >> .gitignore && rm payments.tfplan
    mistakes:
      - name: ignores one file by its name
        run: terraform apply payments.tfplan && echo payments.tfplan >> .gitignore && rm payments.tfplan
        says: not only today's
      - name: keeps the used plan
        run: terraform apply payments.tfplan && echo '*.tfplan' >> .gitignore
        says: still holds the key

recap: |
  In production, plan to a file, have that file reviewed, and apply that file. It is proof against
  later edits, and is refused after another apply. It does not notice a change by hand, and it
  holds your secrets. [Saved plans](article:saved-plans) has all this on one page.

commands:
  terraform plan -out=FILE: Saves the plan.
  terraform show FILE: Prints a saved plan, with sensitive values hidden.
  terraform show -json FILE: Prints it for programs, with nothing hidden.
  terraform apply FILE: Carries out that plan, and asks no question.

concepts:
  Saved plan: An archive of the changes, the configuration, the variables and the state.
  Stale plan: One whose state has changed since it was saved. It can't be applied.
  Sensitive value: Hidden on the screen, but readable in the state and in a saved plan.

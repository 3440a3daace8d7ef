format: 1
title: Conflicts, throttling and taint
summary: Get past names that are taken and a cloud that says "slow down", and rescue a half-made resource.
language: en
minutes: 25
allow: [solution, skip]

sandbox:
  services: [logs, ssm]
  workdir: tickets

files:
  main.tf: |
    resource "aws_ssm_parameter" "currency" {
      name  = "/tickets/currency"
      type  = "String"
      value = "EUR"
    }

    resource "aws_cloudwatch_log_group" "web" {
      name = "/web"
    }
setup: |
  terraform init
  aws logs create-log-group --log-group-name /web --tags Team=marketing

introduction: |
  Your ticket office is moving into an AWS account that other teams already use. Some names are
  taken, and everyone shares one allowance of requests.

  Most failures here have a quick fix that destroys somebody's data. Your job is to find the other one.

steps:
  - id: taken
    title: A name that is someone else's
    text: |
      Apply `main.tf`. The plan promises two new resources:

      ```sh run
      terraform apply
      ```

      The parameter is made, but the log group fails with `ResourceAlreadyExistsException`. This is
      a **conflict**, and trying again will never cure it. Before you do anything, find out whose
      log group is in the way:

      ```sh run
      aws logs list-tags-log-group --log-group-name /web
      ```

      It is not yours. Leave it as it is, and get the ticket office a log group of its own.
    hints:
      - A log group has two names. Only the one that AWS sees is in conflict.
      - Set `name = "/tickets/web"` in `main.tf`, and apply again.
    success: You have `{{ group }}`, and marketing still has its logs.
    checks:
      - calls:
          not_made: {call: logs.DeleteLogGroup, with: {logGroupName: /web}}
        message: That was marketing's log group, with all their logs. Press "Restart this step", and choose another name.
      - state:
          resource: aws_cloudwatch_log_group.*
          expect: {name: {not: /web}}
          remember: {group: name}
        message: >-
          Your log group needs a `name` of its own. If you imported marketing's, Terraform would
          destroy it on a rename, so press "Restart this step" first.
      - quiz:
          question: Why did the plan not warn of the conflict?
          options:
            - &own_only It reads only the resources that are in the state
            - It never calls AWS
            - The other log group was made after the plan
          answer: *own_only
    solution:
      run: |
        sed -i 's|"/web"|"/tickets/web"|' main.tf
        terraform apply -auto-approve
      answer: *own_only
    mistakes:
      - name: deletes what is in the way
        run: aws logs delete-log-group --log-group-name /web && terraform apply -auto-approve
        answer: *own_only
        says: [marketing, Restart this step]
      - name: renames the block
        run: sed -i 's/"web"/"tickets"/' main.tf && terraform apply -auto-approve
        answer: *own_only
        says: of its own

  - id: ours
    title: A name that is yours already
    setup: aws logs create-log-group --log-group-name /tickets/audit --tags Team=tickets || true
    text: |
      The auditors want their log kept for a year:

      ```hcl file=audit.tf
      resource "aws_cloudwatch_log_group" "audit" {
        name              = "/tickets/audit"
        retention_in_days = 365

        tags = {
          Team = "tickets"
        }
      }
      ```

      ```sh run
      terraform apply
      ```

      The same error. Whose is it this time?

      ```sh run
      aws logs list-tags-log-group --log-group-name /tickets/audit
      ```

      A teammate made it by hand, and it is the very log that the auditors mean. Another name would
      leave you with two. Put the existing one into the state instead, with
      `terraform import ADDRESS ID`. A log group's id is its name. Then apply.
    hints:
      - The address is the block's type and name, joined by a dot.
      - |
        Run `terraform import aws_cloudwatch_log_group.audit /tickets/audit`. The next apply should
        then show `~`, not `+`.
    success: The same log group is now in the state, and it keeps its entries for a year.
    checks:
      - calls:
          not_made: {call: logs.DeleteLogGroup, with: {logGroupName: /tickets/audit}}
        message: The audit log was deleted, and a new one starts empty. Press "Restart this step", and import it.
      - state:
          resource: aws_cloudwatch_log_group.audit
          expect: {name: /tickets/audit}
        message: Import the log group that exists, under the name that it has.
      - cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /tickets/audit}
          expect:
            logGroups[0].retentionInDays: 365
        message: An import changes only the state. It takes an apply to set the retention.
    solution:
      files: &audit
        audit.tf: |
          resource "aws_cloudwatch_log_group" "audit" {
            name              = "/tickets/audit"
            retention_in_days = 365

            tags = {
              Team = "tickets"
            }
          }
      run: |
        terraform import aws_cloudwatch_log_group.audit /tickets/audit
        terraform apply -auto-approve
    alternatives:
      - name: uses an import block
        files:
          <<: *audit
          import.tf: |
            import {
              to = aws_cloudwatch_log_group.audit
              id = "/tickets/audit"
            }
        run: terraform apply -auto-approve
    mistakes:
      - name: stops after the import
        files: *audit
        run: terraform import aws_cloudwatch_log_group.audit /tickets/audit
        says: takes an apply
      - name: deletes it to make room
        files: *audit
        run: aws logs delete-log-group --log-group-name /tickets/audit && terraform apply -auto-approve
        says: [starts empty, Restart this step]

  - id: throttled
    title: A cloud that says "slow down"
    faults:
      - {kind: throttling, call: ssm.PutParameter, times: 3}
    text: |
      AWS limits how fast an account may send requests, and refuses the excess. That is
      **throttling**. The account is busy now, and your next few requests will be refused.

      ```hcl file=prices.tf
      resource "aws_ssm_parameter" "price" {
        for_each = { adult = 12, child = 6, student = 8, family = 30 }

        name  = "/tickets/price/${each.key}"
        type  = "String"
        value = each.value
      }
      ```

      Terraform works on up to ten resources at once. Be a good neighbour, and find the option that
      lowers that number:

      ```sh run
      terraform apply -help
      ```

      Apply with **two** at a time. Then look for `ThrottlingException`, first in the terminal and
      then in **Cloud calls**.
    hints:
      - Look for the option that limits "parallel resource operations".
      - Run `terraform apply -parallelism=2`. In **Cloud calls**, compare the refused `PutParameter` requests with the rest.
    success: |
      The provider waited and tried again, so the terminal showed only a pause. Throttling fails
      an apply only if it outlasts the retries.
    checks:
      - ran: apply -parallelism=2
        message: Apply with the option that limits Terraform to two resources at a time.
      - cloud:
          call: ssm.GetParametersByPath
          with: {Path: /tickets/price}
          expect:
            Parameters[].Name: {length: {at_least: 4}}
      - quiz:
          question: What became of the refused requests?
          options:
            - Their resources were skipped until the next apply
            - &retried The provider sent them again until they went through
            - They stopped the apply
          answer: *retried
    solution:
      files: &prices
        prices.tf: |
          resource "aws_ssm_parameter" "price" {
            for_each = { adult = 12, child = 6, student = 8, family = 30 }

            name  = "/tickets/price/${each.key}"
            type  = "String"
            value = each.value
          }
      run: terraform apply -parallelism=2 -auto-approve
      answer: *retried
    mistakes:
      - name: gives the option to the plan only
        files: *prices
        run: terraform plan -parallelism=2 -out=tfplan && terraform apply tfplan
        answer: *retried
        says: two resources at a time

  - id: tainted
    title: A resource that is half made
    faults:
      - {kind: throttling, call: logs.PutRetentionPolicy}
    text: |
      One resource can take several requests. For each of these log groups, the provider sends
      `CreateLogGroup` and then `PutRetentionPolicy`:

      ```hcl file=logs.tf
      resource "aws_cloudwatch_log_group" "payments" {
        name              = "/tickets/payments"
        retention_in_days = 90
      }

      resource "aws_cloudwatch_log_group" "debug" {
        name              = "/tickets/debug"
        retention_in_days = 7
      }
      ```

      This time the throttling does not let up, and it strikes the second request. Real retries
      would go on for many minutes. Here they end in seconds.

      ```sh run
      terraform apply
      ```

      Both log groups exist, but neither is what you asked for. Terraform records such a resource
      with a mark: it is **tainted**. Predict what that will mean, then see:

      ```sh run
      terraform plan
      ```
    hints:
      - Write `logs.tf`, apply it and let it fail. Leave the marks in place for now.
      - In the plan, find `is tainted`, and read the [symbol](article:plan-symbols) on the next line.
    success: Terraform can't tell how far a failed creation got, so it plans to start that resource over.
    checks:
      - state:
          resource: aws_cloudwatch_log_group.payments
          expect: {name: /tickets/payments}
          tainted: true
      - &refused
        calls:
          made: {call: logs.PutRetentionPolicy, error: ThrottlingException}
      - &predicted
        quiz:
          question: What will the next plan do with a tainted log group?
          options:
            - Update it in place, to set the retention
            - &replace Destroy it, and create it again
            - Leave it alone
          answer: *replace
        message: Run the plan, and read the line that says `is tainted`.
    overtaken:
      - state:
          resource: aws_cloudwatch_log_group.payments
          expect: {name: /tickets/payments}
      - *refused
      - *predicted
    solution:
      files: &logs
        logs.tf: |
          resource "aws_cloudwatch_log_group" "payments" {
            name              = "/tickets/payments"
            retention_in_days = 90
          }

          resource "aws_cloudwatch_log_group" "debug" {
            name              = "/tickets/debug"
            retention_in_days = 7
          }
      run: terraform apply -auto-approve; terraform plan
      answer: *replace
    mistakes:
      - name: expects the apply to pick up where it stopped
        files: *logs
        run: terraform apply -auto-approve
        answer: Update it in place, to set the retention
        says: is tainted

  - id: recover
    title: Replace one, and rescue the other
    setup: |
      aws logs create-log-stream --log-group-name /tickets/payments --log-stream-name till
      aws logs put-log-events --log-group-name /tickets/payments --log-stream-name till \
        --log-events "timestamp=$(date +%s000),message=2 adult tickets paid"
    actions:
      - {label: Wait for the rush to pass, clear_faults: true}
    text: |
      **Don't apply yet.** Replacing a tainted resource is usually right, since it is new and
      empty. But the till has already begun to write to one of yours:

      ```sh run
      aws logs get-log-events --log-group-name /tickets/payments --log-stream-name till
      ```

      You know what Terraform does not: the log group is sound, and lacks only its retention.
      `terraform untaint ADDRESS` takes the mark off, and changes nothing in the cloud.

      End the throttling with the button. Then get to a plan that **updates** `payments` and
      **replaces** the empty `debug`, and apply it.

      > [!DETAILS] And the other way round?
      > To replace a resource that Terraform believes to be sound, use
      > `terraform apply -replace=ADDRESS`. The older `terraform taint` leaves a mark in the state,
      > which a colleague's apply may act on first.
    hints:
      - While the plan says that `payments` is tainted, an apply would destroy the payment record.
      - |
        Press **Wait for the rush to pass**, run `terraform untaint aws_cloudwatch_log_group.payments`,
        and apply. Expect 1 to add, 1 to change and 1 to destroy.
    success: Both log groups have their retention, nothing is tainted, and the payment is still on record.
    checks:
      - calls:
          not_made: {call: logs.DeleteLogGroup, with: {logGroupName: /tickets/payments}}
        message: >-
          The payments log was replaced, and its record is lost. Press "Restart this step", and
          untaint it before you apply.
      - state: aws_cloudwatch_log_group.payments
      - cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /tickets/}
          expect:
            logGroups[?logGroupName=='/tickets/payments'].retentionInDays: [90]
            logGroups[?logGroupName=='/tickets/debug'].retentionInDays: [7]
        message: Taking the mark off sets no retention. That needs an apply, once the rush has passed.
      - state: aws_cloudwatch_log_group.debug
    solution:
      actions: [Wait for the rush to pass]
      run: |
        terraform untaint aws_cloudwatch_log_group.payments
        terraform apply -auto-approve
    mistakes:
      - name: just applies again
        actions: [Wait for the rush to pass]
        run: terraform apply -auto-approve
        says: [record is lost, Restart this step]
      - name: takes untaint for a repair
        run: terraform untaint aws_cloudwatch_log_group.payments
        says: sets no retention

recap: |
  "Apply again" is the right answer to throttling, and no answer to a conflict. After any failure,
  read the next plan as carefully as the first: a tainted resource turns a retry into a replacement.

  [When an apply fails](article:failed-apply) has all the cases on one page.

commands:
  terraform import ADDRESS ID: Puts an existing object into the state.
  terraform apply -parallelism=2: Works on two resources at a time, instead of ten.
  terraform untaint ADDRESS: Takes the mark off a tainted resource, so that it is kept.
  terraform apply -replace=ADDRESS: Replaces a resource, though its configuration is unchanged.

concepts:
  Conflict: The name belongs to an object that is not in the state. Choose another, or import the object if it is yours.
  Throttling: The cloud refuses requests that come too fast. The provider retries them.
  Tainted resource: One whose creation began and did not finish. The next apply replaces it.

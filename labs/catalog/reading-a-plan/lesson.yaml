format: 1
title: Read a plan in OpenTofu
summary: Cause each of a plan's four symbols yourself, then catch two accidents in a colleague's change.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  engine: opentofu
  services: [s3, logs, sns, ssm]
  workdir: bookshop

files:
  main.tf: |
    resource "aws_cloudwatch_log_group" "app" {
      name              = "/bookshop/app"
      retention_in_days = 7

      tags = {
        Team      = "shop"
        Temporary = "yes"
      }
    }

    resource "aws_cloudwatch_log_group" "audit" {
      name              = "/bookshop/audit"
      retention_in_days = 30
    }

    resource "aws_s3_bucket" "covers" {
      bucket        = "bookshop-covers"
      force_destroy = true
    }

    resource "aws_s3_bucket" "sale" {
      bucket = "bookshop-spring-sale"
    }

setup: |
  tofu init
  tofu apply -auto-approve
  echo 'A picture of a whale' | aws s3 cp - s3://bookshop-covers/moby-dick.txt

introduction: |
  You look after the cloud of a small bookshop: two log groups and two buckets, described in
  `main.tf`. They exist already.

  A **plan** compares that file with the state and with the cloud itself, and lists what it would
  take to make them agree. It knows what you wrote, not what you meant, and it is your last chance
  to see the difference.

  This lesson uses OpenTofu, whose command is `tofu`. Terraform's plans read the same.

steps:
  - id: create
    title: Create, and meet an unknown value
    text: |
      The shop needs a topic on which to announce orders, and a parameter that tells the
      application where that topic is.

      ```hcl file=orders.tf
      resource "aws_sns_topic" "orders" {
        name = "orders"
      }

      resource "aws_ssm_parameter" "order_topic" {
        name           = "/bookshop/order-topic"
        type           = "String"
        insecure_value = aws_sns_topic.orders.arn
      }
      ```

      An ARN is the address that AWS gives a resource. It is no secret, so it goes in
      `insecure_value`, which a plan does not hide.

      ```sh run
      tofu plan
      ```

      Both resources are marked `+`: they will be **created**. Some attributes have a value, and
      others say `(known after apply)`. Use that to answer the question, then apply and type `yes`.

      ```sh run
      tofu apply
      ```
    hints:
      - |
        Look to the right of each `=` in the plan. The **Plan** panel shows the same values.
      - |
        What you typed in the file is known. What AWS has yet to give out is not, and neither is
        anything that is copied from it.
    success: Two resources were added. OpenTofu made the topic first, because the parameter needed its ARN.
    checks:
      - quiz:
          question: Which values were unknown in the plan? Choose all that were.
          options:
            - The topic's `name`
            - The topic's `arn`
            - The parameter's `name`
            - The parameter's `insecure_value`
          answer: &unknown [The topic's `arn`, The parameter's `insecure_value`]
        message: A value is unknown if AWS has yet to choose it, or if it is copied from such a value.
      - state: {resource: aws_sns_topic.orders, expect: {name: orders}}
      - state: aws_ssm_parameter.order_topic
      - cloud:
          call: ssm.GetParameter
          with: {Name: /bookshop/order-topic}
          expect: {Parameter.Value: {matches: "^arn:aws:sns:.*:orders$"}}
    solution:
      files: &orders
        orders.tf: |
          resource "aws_sns_topic" "orders" {
            name = "orders"
          }

          resource "aws_ssm_parameter" "order_topic" {
            name           = "/bookshop/order-topic"
            type           = "String"
            insecure_value = aws_sns_topic.orders.arn
          }
      run: tofu apply -auto-approve
      answer: *unknown
    mistakes:
      - name: plans, and does not apply
        files: *orders
        run: tofu plan
        answer: *unknown
        says: [aws_sns_topic.orders, apply]
      - name: misses that an unknown value spreads
        answer: The topic's `arn`
        says: copied from

  - id: update
    title: Update in place
    text: |
      The application's logs vanish after a week, which is too soon. In `main.tf`, change the log
      group `app` in two ways:

      - keep its logs for **30** days;
      - take away its tag `Temporary`, and keep `Team`.

      You are removing something. Will the plan count anything "to destroy"?

      ```sh run
      tofu plan
      ```

      The symbol before the word `resource` tells the fate of the whole resource. Here it is `~`,
      an **update in place**: the group stays, with its logs. The symbols further in are about
      single attributes, and `->` leads from the old value to the new.

      When the `Plan:` line says `0 to add, 1 to change, 0 to destroy`, apply.

      ```sh run
      tofu apply
      ```
    hints:
      - |
        Both edits are in the first block of `main.tf`. Leave its `name` alone.
      - |
        Set `retention_in_days = 30`, delete the line `Temporary = "yes"`, and apply.
    success: The same log group has new settings. A `-` inside a resource removes only that one line.
    checks:
      - calls: {not_made: logs.DeleteLogGroup}
        message: A log group was destroyed, and its logs with it. This change needs only a `~`.
      - state:
          resource: aws_cloudwatch_log_group.app
          expect:
            name: /bookshop/app
            retention_in_days: 30
            tags.Team: shop
            tags.Temporary: {exists: false}
      - cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /bookshop/app}
          expect: {"logGroups[0].retentionInDays": 30}
    solution:
      run: sed -i 's/= 7$/= 30/; /Temporary/d' main.tf && tofu apply -auto-approve
    mistakes:
      - name: changes the tag's value and keeps the tag
        run: sed -i 's/= 7$/= 30/; s/"yes"/"no"/' main.tf && tofu apply -auto-approve
        says: Temporary
      - name: renames the group too
        run: sed -i 's/= 7$/= 30/; /Temporary/d; s,/app",/app-30",' main.tf && tofu apply -auto-approve
        says: destroyed

  - id: destroy
    title: Destroy one thing
    text: |
      The spring sale is over, and its bucket, `bookshop-spring-sale`, can go.

      The configuration lists what should exist. Edit `main.tf` so that this bucket should not,
      and plan.

      ```sh run
      tofu plan
      ```

      A `-` before `resource` means **destroy**. Above it, the plan gives its reason:

      ```plan
        # aws_s3_bucket.sale will be destroyed
        # (because aws_s3_bucket.sale is not in configuration)
      ```

      At each such `-`, stop and ask whether you meant this very resource. The other bucket holds
      the shop's book covers. If the plan names only the sale, apply.

      ```sh run
      tofu apply
      ```
    hints:
      - |
        `tofu destroy` is the wrong tool: it removes everything that the state lists.
      - |
        Delete the whole block `resource "aws_s3_bucket" "sale"`, down to its closing brace, and
        apply.
    success: The bucket is gone. Deleting a few lines of text was all that it took.
    checks:
      - calls:
          not_made:
            - {call: s3.DeleteBucket, with: {Bucket: bookshop-covers}}
            - logs.DeleteLogGroup
            - sns.DeleteTopic
        message: More was destroyed than the sale's bucket.
      - cloud:
          call: s3.ListBuckets
          expect:
            Buckets[].Name: {not: {contains: bookshop-spring-sale}}
        message: >-
          The sale's bucket is still in AWS. Remove its block and apply. If you took it out of the
          state, OpenTofu has only forgotten it: press "Restart this step".
      - plan: {exit_code: 0}
    solution:
      run: sed -i '/"sale"/,/^}/d' main.tf && tofu apply -auto-approve
    mistakes:
      - name: deletes the bucket by hand, and leaves its block
        run: aws s3 rb s3://bookshop-spring-sale
        says: [aws_s3_bucket.sale, created]
      - name: only makes OpenTofu forget it
        run: sed -i '/"sale"/,/^}/d' main.tf && tofu state rm aws_s3_bucket.sale
        says: forgotten
      - name: destroys everything
        run: tofu destroy -auto-approve
        says: More was destroyed

  - id: replace
    title: Plan a replacement
    text: |
      The topic's name is too vague. In `orders.tf`, change its `name` to `new-orders`. Leave the
      block's first line as it is.

      That is one line in one resource. How many resources will the plan touch? **Don't apply yet.**

      ```sh run
      tofu plan
      ```

      AWS can't rename a topic, so the symbol is `-/+`: **destroy, then create**. Any subscribers
      would be lost. The plan marks the line that is to blame:

      ```plan
      ~ name = "orders" -> "new-orders" # forces replacement
      ```

      Now find the second resource, which you did not edit. The **Graph** shows how the two are
      joined.
    hints:
      - |
        Change `name = "orders"`, and not the `"orders"` that follows `resource "aws_sns_topic"`.
      - |
        Read the parameter's `insecure_value` in the plan. What stands after the `->`, and where
        does that value come from?
    success: One edit makes a replacement and an update. The `Plan:` line counts the replacement twice, as one to add and one to destroy.
    checks:
      - quiz:
          question: Why does the plan touch the parameter?
          options:
            - All the resources in one file are replaced together
            - It holds the topic's ARN, and the new topic's is not known yet
            - Somebody has changed it by hand
          answer: &spreads It holds the topic's ARN, and the new topic's is not known yet
        message: Look at what the plan says of the parameter's `insecure_value`.
      - plan:
          changes: {aws_sns_topic.orders: replace, aws_ssm_parameter.order_topic: update}
          only: true
          after: {aws_sns_topic.orders: {name: new-orders}}
          unknown: {aws_ssm_parameter.order_topic: [insecure_value]}
      - ran: plan
    overtaken:
      - &renamed
        state: {resource: aws_sns_topic.orders, expect: {name: new-orders}}
      - cloud:
          call: sns.ListTopics
          expect: {"Topics[].TopicArn": {contains: {matches: ":new-orders$"}}}
    solution:
      run: sed -i 's/name = "orders"/name = "new-orders"/' orders.tf && tofu plan
      answer: *spreads
    mistakes:
      - name: renames the block and not the topic
        run: sed -i 's/"orders" {/"new-orders" {/; s/topic.orders/topic.new-orders/' orders.tf && tofu plan
        answer: *spreads
        says: aws_sns_topic.orders

  - id: unknown
    title: See what the plan could not show
    text: |
      `(known after apply)` is a blank that you sign. The plan promises to write the parameter, but
      can't say with what. So follow the reference in the code before you agree, and look at the
      result afterwards.

      ```sh run
      tofu apply
      ```

      Watch the order: the old topic goes, the new one comes, and only then is the parameter
      mended. In between, the application holds the address of a topic that does not exist.

      ```sh run
      aws ssm get-parameter --name /bookshop/order-topic --query Parameter.Value
      ```

      > [!TIP] When the blank is too important
      > If a route, a policy or a firewall rule would be unknown, split the change in two. Apply
      > the new resource first. The second plan then shows the real value.
    hints:
      - |
        Run `tofu apply` with no options, and answer `yes`.
      - |
        The parameter follows the topic only while its value is `aws_sns_topic.orders.arn`, without
        quotes.
    success: The blank is filled in, and the parameter points to the new topic.
    checks:
      - *renamed
      - cloud:
          call: ssm.GetParameter
          with: {Name: /bookshop/order-topic}
          expect: {Parameter.Value: {matches: "^arn:aws:sns:.*:new-orders$"}}
        message: The parameter does not point to the new topic yet. Apply the whole plan.
    solution:
      run: tofu apply -auto-approve
    mistakes:
      - name: applies only the resource that was edited
        run: tofu apply -auto-approve -target=aws_sns_topic.orders
        says: whole plan

  - id: review
    title: Review a colleague's change
    setup: |
      cat > main.tf <<'END'
      resource "aws_cloudwatch_log_group" "app" {
        name              = "/bookshop/app"
        retention_in_days = 90

        tags = {
          Team = "shop"
        }
      }

      resource "aws_cloudwatch_log_group" "audit" {
        name              = "/bookshop/audits"
        retention_in_days = 90
      }

      resource "aws_s3_bucket" "invoices" {
        bucket = "bookshop-invoices"
      }
      END
    text: |
      A colleague has rewritten `main.tf`, and asks you to apply it:

      > Adds a bucket for invoices, and keeps both logs for 90 days. Nothing else.

      ```sh run
      tofu plan
      ```

      All four [symbols](article:plan-symbols) are there, and the message explains only two.
      [Review the plan](article:reviewing-a-plan): start at the `Plan:` line, and find the cause of
      everything that would be destroyed.

      Mend `main.tf` until the plan does what the message says and no more. Then apply it.

      ```sh run
      tofu apply
      ```
    hints:
      - |
        The right plan ends with `1 to add, 2 to change, 0 to destroy`.
      - |
        Look for `forces replacement`, and for `not in configuration`. The plan shows the old
        values, which are the ones that you need.
      - |
        Put back the name `/bookshop/audit`. Then add a block `resource "aws_s3_bucket" "covers"`
        with `bucket = "bookshop-covers"` and `force_destroy = true`, as it was before.
    success: The invoices have a bucket, and the shop still has its covers and its audit log.
    checks:
      - calls: {not_made: [s3.DeleteBucket, logs.DeleteLogGroup]}
        message: The change was meant to destroy nothing. Mend the file before you apply it.
      - cloud:
          call: logs.DescribeLogGroups
          expect:
            logGroups:
              contains:
                - {logGroupName: /bookshop/app, retentionInDays: 90}
                - {logGroupName: /bookshop/audit, retentionInDays: 90}
        message: Both log groups should keep their names, and their logs for 90 days. Mend the file, then apply it.
      - state: {resource: aws_s3_bucket.*, expect: {bucket: bookshop-invoices}}
      - state: {resource: aws_s3_bucket.*, expect: {bucket: bookshop-covers}}
      - plan: {exit_code: 0}
    solution:
      files:
        covers.tf: |
          resource "aws_s3_bucket" "covers" {
            bucket        = "bookshop-covers"
            force_destroy = true
          }
      run: sed -i s/audits/audit/ main.tf && tofu apply -auto-approve
    mistakes:
      - name: trusts the message
        run: tofu apply -auto-approve
        says: destroy nothing
      - name: finds the replacement, and misses the bucket
        run: sed -i s/audits/audit/ main.tf && tofu apply -auto-approve
        says: DeleteBucket

recap: |
  You caused each symbol yourself, then used them to stop two accidents that a helpful message had
  hidden. Do the same [review](article:reviewing-a-plan) before each `yes`, however small the edit.

commands:
  tofu plan: Shows what would change, and changes nothing.
  tofu apply: Plans, asks, then makes the changes.

concepts:
  Create: Marked `+`. The resource is in the configuration, and does not exist yet.
  Update in place: Marked `~`. The resource stays, with what it holds.
  Destroy: Marked `-`. The resource is in the state, and no longer in the configuration.
  Replace: Marked `-/+`. The line that says `forces replacement` is the cause.
  Unknown value: Shown as `(known after apply)`. Whatever refers to it is unknown too.

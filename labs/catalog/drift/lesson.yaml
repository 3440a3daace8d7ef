format: 1
title: Drift, and what to do about it
summary: Find changes that were made by hand, then undo them, keep them or ignore them.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  services: [logs, sns, ssm]
  workdir: shop

introduction: |
  Terraform is not the only way into a cloud account. People fix things in the console at three in
  the morning, and scripts change things all day. The gap that this opens between your code and the
  cloud is called **drift**.

  You look after a small shop: a log of orders, a topic for alerts, and a parameter that names the
  current release. All three are applied. They won't stay that way.

files:
  main.tf: |
    resource "aws_cloudwatch_log_group" "orders" {
      name              = "/shop/orders"
      retention_in_days = 7
    }

    resource "aws_sns_topic" "alerts" {
      name = "shop-alerts"
    }

    output "retention" {
      value = aws_cloudwatch_log_group.orders.retention_in_days
    }
  release.tf: |
    resource "aws_ssm_parameter" "release" {
      name           = "/shop/release"
      description    = "The release that is live"
      type           = "String"
      insecure_value = "v1"
    }

setup: terraform init && terraform apply -auto-approve

steps:
  - id: notice
    title: Change something behind Terraform's back
    text: |
      `main.tf` keeps the order log for 7 days. Play a colleague who wants to save money, and cut
      that to one day without touching the code:

      ```sh run
      aws logs put-retention-policy --log-group-name /shop/orders --retention-in-days 1
      ```

      Does Terraform know? Ask [the state](article:state), its record of what it last saw:

      ```sh run
      terraform state show aws_cloudwatch_log_group.orders
      ```

      The code says 7 and the state says 7. Predict what a plan will say, then run one.
      **Don't apply yet.**

      ```sh run
      terraform plan
      ```

      ```plan
        ~ resource "aws_cloudwatch_log_group" "orders" {
            ~ retention_in_days = 1 -> 7
          }
      ```

      The plan began with `Refreshing state...`: it asked AWS about each resource in the state. You
      can see those requests under **Cloud calls**. Then it compared the answers with your code.

      Run `terraform state show` once more, and answer the question.
    hints:
      - Run the `aws logs` command first, and `terraform plan` after it. Leave `main.tf` as it is.
      - A plan keeps what it learns in memory. Look at `retention_in_days` in the state again.
    success: The plan saw the drift, and changed nothing. It did not even write the state.
    checks:
      - &cut
        calls:
          made: {call: logs.PutRetentionPolicy, with: {retentionInDays: 1}}
        message: Cut the retention to one day with the `aws logs` command, not in the code.
      - plan:
          changes: {aws_cloudwatch_log_group.orders: update}
          after: {aws_cloudwatch_log_group.orders: {retention_in_days: 7}}
      - ran: plan
      - &recorded
        quiz:
          question: After the plan, how many days does the state record?
          options: ["1, as the plan saved what it found", "7, as a plan does not write the state"]
          answer: &seven "7, as a plan does not write the state"
    overtaken:
      - *cut
      - calls:
          made: {call: logs.PutRetentionPolicy, with: {retentionInDays: 7}}
      - *recorded
    solution:
      run: |
        aws logs put-retention-policy --log-group-name /shop/orders --retention-in-days 1
        terraform plan
      answer: *seven
    mistakes:
      - name: edits the code instead of the cloud
        run: sed -i 's/= 7/= 1/' main.tf && terraform plan
        answer: *seven
        says: not in the code

  - id: undo
    title: Let the code win
    setup: |
      aws sns delete-topic --topic-arn arn:aws:sns:us-east-1:000000000000:shop-alerts
      aws logs create-log-group --log-group-name /shop/debug || true
    text: |
      Your colleague has been busy. They have also deleted the alerts topic, and made a log group of
      their own, `/shop/debug`:

      ```sh run
      aws sns list-topics; aws logs describe-log-groups --query 'logGroups[].logGroupName'
      ```

      The shop needs its alerts, and a week of orders. When a change by hand is wrong, there is
      nothing to edit: the code already says what should be. What will an apply do about each of the
      three changes? Decide, then read its plan before you answer `yes`.

      ```sh run
      terraform apply
      ```

      > [!NOTE] Only the resource comes back
      > The topic is a new one with the old name. In real AWS, subscriptions that were made by hand
      > would be gone, and so would logs that had expired in the meantime.
    hints:
      - Leave the files as they are. Run `terraform apply`, and answer `yes`.
      - A refresh asks only about resources that the state lists. Is `/shop/debug` one of them?
    success: The cloud matches the code again. A clean plan says nothing of what the state does not list.
    checks:
      - cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /shop/orders}
          expect: {"logGroups[0].retentionInDays": 7}
        message: The order log must be kept for 7 days again. Leave the 7 in the code, and apply.
      - cloud:
          call: sns.GetTopicAttributes
          with: {TopicArn: "arn:aws:sns:us-east-1:000000000000:shop-alerts"}
        message: The alerts topic is still missing. An apply creates it again.
      - quiz:
          question: What did the apply do about `/shop/debug`?
          options:
            - It destroyed it, as it is not in the code
            - It added it to the state
            - Nothing, as it is not in the state
          answer: &unlisted Nothing, as it is not in the state
    solution:
      run: terraform apply -auto-approve
      answer: *unlisted
    mistakes:
      - name: mends only the retention, by hand
        run: aws logs put-retention-policy --log-group-name /shop/orders --retention-in-days 7
        answer: *unlisted
        says: topic is still missing

  - id: refresh-only
    title: Record a change without undoing it
    setup: aws logs put-retention-policy --log-group-name /shop/orders --retention-in-days 90
    text: |
      Next morning there is a note from the engineer on call: "Payments went missing. I raised the
      order log to 90 days, as we need it for the inquiry."

      This time the change is right, and **a plain apply would undo it**. First see only what has
      changed in the cloud, leaving your code's wishes aside:

      ```sh run
      terraform plan -refresh-only
      ```

      ```plan
        # aws_cloudwatch_log_group.orders has changed
        ~ resource "aws_cloudwatch_log_group" "orders" {
            ~ retention_in_days = 7 -> 90
          }
      ```

      The arrow now leads from the state to the cloud. You may also see `+ tags = {}`, which only
      means that the provider read "not set" back as "empty".

      Other teams read the output `retention`, and it still says 7. Bring the state up to date, and
      leave the cloud alone: run `apply` with the same option. Then look at the output:

      ```sh run
      terraform output retention
      ```
    hints:
      - The option that you gave to `plan` works for `apply` too.
      - Run `terraform apply -refresh-only`, and answer `yes`.
    success: The state says 90, and Terraform only read from the cloud to get there.
    checks:
      - &ninety
        cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /shop/orders}
          expect: {"logGroups[0].retentionInDays": 90}
        message: >-
          The engineer's 90 days have been undone, as a plain apply makes the cloud match the code.
          Press **Restart this step** to get them back.
      - state:
          resource: aws_cloudwatch_log_group.orders
          expect: {retention_in_days: 90}
          refresh: false
        message: A plan does not write the state, even with `-refresh-only`. An apply does.
    solution:
      run: terraform plan -refresh-only && terraform apply -refresh-only -auto-approve
    alternatives:
      - name: uses the older command
        run: terraform refresh
    mistakes:
      - name: runs a plain apply
        run: terraform apply -auto-approve
        says: [undone, Restart this step]
      - name: stops at the plan
        run: terraform plan -refresh-only
        says: does not write the state

  - id: keep
    title: Keep the change
    text: |
      The state and the cloud now agree on 90 days. Is the engineer's fix safe? Predict, then plan.
      **Don't apply.**

      ```sh run
      terraform plan
      ```

      It is not: the plan still says `90 -> 7`. The state only records what is. The code says what
      should be, and the next person to apply anything would cut the log short.

      Make the fix last, so that a plan says `No changes` and the log is kept for 90 days.
    hints:
      - Of code, state and cloud, which one still says 7?
      - Set `retention_in_days = 90` in `main.tf`, and plan again. There is nothing to apply.
    success: Code, state and cloud all say 90. The fix is now on record, and survives any apply.
    checks:
      - *ninety
      - config:
          expect:
            resource.aws_cloudwatch_log_group.orders.lifecycle.ignore_changes: {exists: false}
        message: Ignoring the difference leaves the wrong number in the code. Write the right one.
      - plan: {exit_code: 0}
    solution: sed -i -E 's/(retention_in_days *=).*/\1 90/' main.tf && terraform plan
    mistakes:
      - name: trusts the refreshed state, and applies
        run: terraform apply -auto-approve
        says: undone
      - name: hides the difference
        run: sed -i '/= 7/a lifecycle { ignore_changes = [retention_in_days] }' main.tf
        says: wrong number

  - id: ignore
    title: Share a resource with a script
    setup: >-
      aws ssm put-parameter --name /shop/release --type String --value v2
      --description "test, do not use" --overwrite
    text: |
      The deploy script has just set `/shop/release` to `v2`, as it should. By mistake, it also
      overwrote the description. **Don't apply** this plan, as it would take the shop back to `v1`:

      ```sh run
      terraform plan
      ```

      You could write `v2` in the code, but tomorrow it will be `v3`. This value belongs to the
      script. Terraform should set it when it creates the parameter, and then leave it alone. A
      `lifecycle` block inside a resource says so:

      ```hcl
      lifecycle {
        ignore_changes = [NAME_OF_AN_ARGUMENT]
      }
      ```

      Add one in `release.tf`. Plan until Terraform would put back the description and nothing else
      that you wrote, then apply.
    hints:
      - The plan shows two arguments that you wrote. Ignore only the one that the script owns.
      - Put `ignore_changes = [insecure_value]` in the `lifecycle` block, with no quotes.
    success: The script owns the value, and Terraform still guards the rest.
    checks:
      - cloud:
          call: ssm.GetParameter
          with: {Name: /shop/release}
          expect: {Parameter.Value: {not: v1}}
        message: >-
          The apply took the shop back to `v1`. Press **Restart this step**, and add the
          `lifecycle` block before you apply.
      - config:
          expect:
            resource.aws_ssm_parameter.release.lifecycle.ignore_changes: {contains: insecure_value}
        message: >-
          List the one argument that the script owns under `ignore_changes`. Without that, the next
          release drifts again, and `all` would hide real drift too.
      - cloud:
          call: ssm.DescribeParameters
          with: {ParameterFilters: [{Key: Name, Values: [/shop/release]}]}
          expect: {"Parameters[0].Description": The release that is live}
        message: The description is still Terraform's to put right. Don't ignore it, and apply.
    solution:
      run: |
        sed -i '/insecure_value *=/a lifecycle {\n ignore_changes = [insecure_value]\n}' release.tf
        terraform fmt && terraform apply -auto-approve
    mistakes:
      - name: applies as it is
        run: terraform apply -auto-approve
        says: back to v1
      - name: ignores everything
        run: sed -i '/insecure_value *=/a lifecycle { ignore_changes = all }' release.tf
        says: hide real drift

recap: |
  Every plan reads the cloud, so every plan finds drift. What to do about it is your decision:

  | The change by hand | What you do |
  |---|---|
  | Was wrong | Apply |
  | Was right | Write it in the code, before anyone applies |
  | Will keep happening, by design | List that argument in `ignore_changes` |

  `-refresh-only` brings [the state](article:state) up to date. It decides nothing.

commands:
  terraform state show ADDRESS: Shows what the state last recorded, without asking the cloud.
  terraform plan -refresh-only: Shows how the cloud differs from the state.
  terraform apply -refresh-only: Writes those differences to the state, and leaves the cloud alone.

concepts:
  Drift: A change to a managed resource that was made outside Terraform.
  Refresh: The start of a plan, when Terraform reads each resource in the state from the cloud.
  ignore_changes: Arguments that Terraform sets when it creates a resource, and then leaves alone.

format: 1
title: "Assignment: refactor a live system"
summary: Rename, re-key and modularise a billing system's configuration, and destroy nothing.
language: en
minutes: 45

sandbox:
  services: [s3, logs, sns, ssm]
  workdir: billing

files: files
setup: |
  terraform init
  terraform apply -auto-approve
  echo "Invoice 1001" | aws s3 cp - s3://billing-invoices/1001.txt

introduction: |
  You have inherited the configuration of a billing system. It is applied and in use, and it was
  written in a hurry. Tidy it in four parts, worth 10 points in all.

  One rule holds throughout: **nothing may be destroyed**, not even to be created again under the
  same name. Read each plan before you apply it. One check is hidden, but it asks for nothing that
  the task does not.

  If your class takes files, only those that you hand in are scored, so include the module's folder.
  They are applied once to the system as you found it, without your state. So record each move in a
  `moved` block, and keep them all: `terraform state mv` leaves nothing to hand in.

steps:
  - id: rename
    title: Give the bucket a proper name
    points: 2
    text: |
      **2 points.** Look at what you have:

      ```sh run
      terraform state list
      ```

      Nobody can tell what `aws_s3_bucket.b1` is for. In `storage.tf`:

      - Make its address `aws_s3_bucket.invoices`, and record the move in a `moved` block.
      - Give it the tag `Team`, with the value `billing`.

      In AWS it stays `billing-invoices`, with the invoices that it holds. Apply your change.
    hints:
      - To Terraform, a new address is a new resource, unless it is told where that came from.
      - A `moved` block has two addresses, `from` and `to`, with no quotes. The plan should end in `0 to destroy`.
    success: The bucket has a new address, and the same invoices.
    checks:
      - &bucket_kept
        all:
          - calls: {not_made: s3.DeleteBucket}
          - cloud:
              call: s3.HeadObject
              with: {Bucket: billing-invoices, Key: 1001.txt}
        message: The invoices are lost. The bucket and all that it holds must be kept.
      - config:
          expect:
            moved[].from: {contains: aws_s3_bucket.b1}
        message: &no_move Record each move in a `moved` block. Without one, an apply destroys what is at the old address.
      - state:
          resource: aws_s3_bucket.invoices
          expect: {bucket: billing-invoices, tags.Team: billing}
    solution:
      files: &renamed
        storage.tf: |
          resource "aws_s3_bucket" "invoices" {
            bucket        = "billing-invoices"
            force_destroy = true

            tags = {
              Team = "billing"
            }
          }

          moved {
            from = aws_s3_bucket.b1
            to   = aws_s3_bucket.invoices
          }
      run: &apply terraform apply -auto-approve
    mistakes:
      - name: renames the bucket in AWS too
        files: *renamed
        run: sed -i 's/"billing-invoices"/"invoices"/' storage.tf && terraform apply -auto-approve
        says: The invoices are lost
      - name: moves it only in the state
        files: *renamed
        run: |
          sed -i '/^moved/,$d' storage.tf
          terraform state mv aws_s3_bucket.b1 aws_s3_bucket.invoices
        says: Record each move

  - id: keys
    title: Key the log groups by name
    points: 3
    text: |
      **3 points.** `logs.tf` makes its log groups with `count`, so each is known by its place in a
      list. See what retiring the first service would do to the other two. Only plan this:

      ```sh run
      terraform plan -var 'services=["worker","cron"]'
      ```

      Change the resource so that:

      - Its instances are `aws_cloudwatch_log_group.service["api"]`, `["worker"]` and `["cron"]`.
      - `var.services` still decides which exist. Taking a name out would destroy that log group,
        and touch no other.

      Keep all three, with their names and retention. Apply your change.
    hints:
      - "`for_each` takes a map or a set, and `toset` makes a set of a list."
      - Each instance needs a `moved` block of its own, from its number to its name. The numbers start at 0.
    success: Each log group is now known by its service, whatever its place in the list.
    checks:
      - calls: {not_made: logs.DeleteLogGroup}
        message: A log group was destroyed with its logs. Each must move to the key of its own service.
      - config:
          expect:
            moved[].from:
              contains:
                - aws_cloudwatch_log_group.service[0]
                - aws_cloudwatch_log_group.service[1]
                - aws_cloudwatch_log_group.service[2]
        message: *no_move
      - cloud:
          call: logs.DescribeLogGroups
          expect:
            logGroups[].logGroupName: {contains: [/billing/api, /billing/worker, /billing/cron]}
      - state:
          resource: aws_cloudwatch_log_group.service["api"]
          expect: {name: /billing/api, retention_in_days: 30}
      - state:
          resource: aws_cloudwatch_log_group.service["worker"]
          expect: {name: /billing/worker, retention_in_days: 30}
      - state:
          resource: aws_cloudwatch_log_group.service["cron"]
          expect: {name: /billing/cron, retention_in_days: 30}
      - plan:
          args: [-var, 'services=["api","cron"]']
          changes:
            aws_cloudwatch_log_group.service["api"]: no-op
            aws_cloudwatch_log_group.service["worker"]: delete
            aws_cloudwatch_log_group.service["cron"]: no-op
        hidden: true
        message: "`var.services` must still decide which log groups exist."
    solution:
      files: &keyed
        logs.tf: |
          variable "services" {
            type    = list(string)
            default = ["api", "worker", "cron"]
          }

          resource "aws_cloudwatch_log_group" "service" {
            for_each = toset(var.services)

            name              = "/billing/${each.key}"
            retention_in_days = 30
          }

          moved {
            from = aws_cloudwatch_log_group.service[0]
            to   = aws_cloudwatch_log_group.service["api"]
          }

          moved {
            from = aws_cloudwatch_log_group.service[1]
            to   = aws_cloudwatch_log_group.service["worker"]
          }

          moved {
            from = aws_cloudwatch_log_group.service[2]
            to   = aws_cloudwatch_log_group.service["cron"]
          }
      run: *apply
    mistakes:
      - name: numbers the services in alphabetical order
        files: *keyed
        run: sed -i 's/\[1\]/[x]/; s/\[2\]/[1]/; s/\[x\]/[2]/' logs.tf && terraform apply -auto-approve
        says: destroyed with its logs
      - name: writes the names into the resource
        files: *keyed
        run: sed -i 's/toset(var.services)/toset(["api", "worker", "cron"])/' logs.tf && terraform apply -auto-approve
        says: must still decide

  - id: module
    title: Move the alerts into a module
    points: 3
    text: |
      **3 points.** Other teams want alerts like yours. Move both resources of `alerts.tf` into a
      local module.

      - The root configuration calls it as `module "alerts"`. Its folder, its variables and the
        names of its blocks are up to you.
      - The topic and the parameter keep their names in AWS. A topic that is destroyed loses its
        subscribers.
      - The root output `alerts_topic` still gives the topic's ARN.

      Apply your change.
    hints:
      - A new module needs `terraform init`. The root can see only those of its values that it declares as outputs.
      - |
        The two `moved` blocks go in the root configuration. An address in the module looks like
        `module.alerts.aws_sns_topic.NAME`.
    success: The alerts are in a module, and AWS has noticed nothing.
    checks:
      - calls: {not_made: [sns.DeleteTopic, ssm.DeleteParameter]}
        message: The topic and the parameter must both be moved, not made again.
      - config:
          expect:
            moved[].from: {contains: [aws_sns_topic.alerts, aws_ssm_parameter.alerts]}
        message: *no_move
      - state:
          resource: module.alerts.aws_sns_topic.*
          expect: {name: billing-alerts}
          remember: {topic: arn}
      - state:
          resource: module.alerts.aws_ssm_parameter.*
          expect: {name: /billing/alerts-topic}
      - cloud:
          call: ssm.GetParameter
          with: {Name: /billing/alerts-topic}
          expect: {Parameter.Value: "{{ topic }}"}
      - output:
          expect: {alerts_topic: "{{ topic }}"}
    solution:
      files: &module
        alerts.tf: |
          module "alerts" {
            source = "./modules/alerts"
          }

          output "alerts_topic" {
            value = module.alerts.topic_arn
          }

          moved {
            from = aws_sns_topic.alerts
            to   = module.alerts.aws_sns_topic.alerts
          }

          moved {
            from = aws_ssm_parameter.alerts
            to   = module.alerts.aws_ssm_parameter.alerts
          }
        modules/alerts/main.tf: |
          resource "aws_sns_topic" "alerts" {
            name = "billing-alerts"
          }

          resource "aws_ssm_parameter" "alerts" {
            name  = "/billing/alerts-topic"
            type  = "String"
            value = aws_sns_topic.alerts.arn
          }

          output "topic_arn" {
            value = aws_sns_topic.alerts.arn
          }
      run: terraform init && terraform apply -auto-approve
    mistakes:
      - name: renames the parameter on the way
        files: *module
        run: sed -i s/alerts-topic/alerts/ modules/alerts/main.tf && terraform init && terraform apply -auto-approve
        says: not made again

  - id: protect
    title: Protect the invoices
    points: 2
    requires: [rename]
    text: |
      **2 points.** One careless apply could still wipe out the invoices. Put two guards on the bucket:

      - Terraform must refuse any plan that would destroy it.
      - If someone takes that guard away, Terraform must still not empty the bucket in order to
        delete it.

      Apply, and leave a plan that has no changes. This part scores only if the first one does.
    hints:
      - One guard goes in a `lifecycle` block. The other is an argument that the bucket already has.
      - Look at `prevent_destroy` and `force_destroy`. The second is kept in the state, so it counts only after an apply.
    success: The configuration is tidy, the invoices are guarded, and nothing was destroyed.
    checks:
      - *bucket_kept
      - config:
          expect: {resource.aws_s3_bucket.invoices.lifecycle.prevent_destroy: true}
      - state:
          resource: aws_s3_bucket.invoices
          expect: {force_destroy: false}
      - plan: {exit_code: 0}
    solution:
      files: &protected
        storage.tf: |
          resource "aws_s3_bucket" "invoices" {
            bucket = "billing-invoices"

            tags = {
              Team = "billing"
            }

            lifecycle {
              prevent_destroy = true
            }
          }

          moved {
            from = aws_s3_bucket.b1
            to   = aws_s3_bucket.invoices
          }
      run: *apply
    mistakes:
      - name: does not apply
        files: *protected
        says: force_destroy
      - name: tries the guard before adding it
        run: terraform destroy -target=aws_s3_bucket.invoices -auto-approve
        says: The invoices are lost

submission:
  steps: [rename, keys, module, protect]
  samples:
    - name: everything, in one file and another module
      files: samples/full
      score: 10
    - name: the bucket and the log groups
      files:
        <<: [*protected, *keyed]
      score: 7
    - name: the module, and a bucket that is replaced
      files:
        <<: *module
        storage.tf: |
          resource "aws_s3_bucket" "invoices" {
            bucket = "invoices"
            tags   = { Team = "billing" }
          }

          moved {
            from = aws_s3_bucket.b1
            to   = aws_s3_bucket.invoices
          }
      score: 3
      says: The invoices are lost
    - name: the module's folder is left out
      files:
        <<: *protected
        alerts.tf: |
          module "alerts" {
            source = "./modules/alerts"
          }
      score: 0
      says: Unreadable module directory

recap: |
  Every resource has a new address, and each is still the same object. If your class takes files,
  press **Hand in files** on its page.

commands:
  terraform state list: Lists the addresses that a refactoring must account for.
  terraform plan: Shows a safe move as `has moved to`, with nothing to destroy.

concepts:
  Refactoring: Changing the configuration's form, while the objects in the cloud stay.
  A moved block: Tells every state that an object has a new address.

format: 1
title: Variables, outputs and credentials
summary: Take keys, settings and a secret out of the code, so that the same files work for anyone.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  services: [logs, ssm]
  workdir: bakery

introduction: |
  The bakery's configuration works for one person, in one account, for one purpose, because all three
  are typed into it. It even holds that person's keys, so it can't go into Git.

  You will move each of these out of the code, and give the code a way to report what it built.

files:
  provider.tf: |
    provider "aws" {
      region     = "us-east-1"
      access_key = "bakery-deploy"
      secret_key = "not-a-real-key"
    }

    # A data block reads something, and creates nothing. This one asks AWS who is calling.
    data "aws_caller_identity" "me" {}

    output "account" {
      value = data.aws_caller_identity.me.account_id
    }
  main.tf: |
    resource "aws_cloudwatch_log_group" "orders" {
      name = "/bakery/dev/orders"
    }
setup: terraform init

steps:
  - id: credentials
    title: Take the keys out of the code
    text: |
      The `provider` block in `provider.tf` says where the provider works, and as whom. What the block
      leaves out, the provider looks for in the environment:

      ```sh run
      env | grep -E '^AWS_(ACCESS|SECRET|REGION)'
      ```

      In this practice cloud, a key of twelve digits opens the account with that number. Plan as a
      colleague would, with their key set for one command, and read `account` at the end:

      ```sh run
      AWS_ACCESS_KEY_ID=111122223333 terraform plan
      ```

      It is still your account, `000000000000`: the block wins over the environment. Anyone who can read
      this file acts as you. **Delete `access_key` and `secret_key`**, and run that plan again.

      Then create the log group, as yourself:

      ```sh run
      terraform apply
      ```

      > [!WARNING] A key that was committed has leaked
      > Deleting the line leaves it in Git's history. Revoke such a key, and make a new one.
    hints:
      - Delete the two lines, and put nothing in their place. The environment already has your keys.
      - If you exported the colleague's key, run `export AWS_ACCESS_KEY_ID=test` and apply again.
    success: The same files now work in the account of whoever runs them.
    checks:
      - config:
          expect:
            provider.aws.access_key: {exists: false}
            provider.aws.secret_key: {exists: false}
        message: Delete both keys from the `provider` block. It needs nothing in their place.
      - state: aws_cloudwatch_log_group.orders
      - &group
        cloud:
          call: logs.DescribeLogGroups
          expect:
            logGroups[].logGroupName: {contains: /bakery/dev/orders}
      - quiz:
          question: With the keys deleted, which `account` does the colleague's plan show?
          options: ["000000000000", "111122223333", "None: the plan fails"]
          answer: "111122223333"
    solution:
      run: sed -i '/_key /d' provider.tf && terraform fmt && terraform apply -auto-approve
      answer: "111122223333"
    mistakes:
      - name: deletes only the secret key
        run: sed -i /secret_key/d provider.tf
        answer: "111122223333"
        says: both keys

  - id: variable
    title: Make the stage a variable
    text: |
      The name `/bakery/dev/orders` ties the code to the stage `dev`. A **variable** is a value that
      comes from outside. Declare one:

      ```hcl file=variables.tf
      variable "stage" {
        description = "Which copy of the shop this is, such as dev or prod."
        type        = string
      }
      ```

      It has no `default`, so Terraform would ask for it on every run. It reads this file unasked:

      ```hcl file=terraform.tfvars
      stage = "dev"
      ```

      In `main.tf`, **put `var.stage` into the name** in place of `dev`. The name comes out the same, so
      what should the plan say?

      ```sh run
      terraform plan
      ```

      Now see what another value would do. **Don't apply this one.**

      ```sh run
      terraform plan -var stage=prod
      ```

      It would replace your log group, not add a second. A real `prod` needs a state of its own too.
    hints:
      - Inside a string, a value needs `${ }` around it.
      - Write `name = "/bakery/${var.stage}/orders"`. If you applied with `prod`, apply again without `-var`.
    success: The code no longer names a stage, and nothing in the cloud had to change.
    checks:
      - plan:
          args: -var stage=test
          after:
            aws_cloudwatch_log_group.orders: {name: /bakery/test/orders}
        message: With `stage` set to `test`, the name should follow. Use `${var.stage}` inside the string.
      - file:
          path: terraform.tfvars
          content: {matches: '^\s*stage\s*=\s*"dev"'}
      - *group
    overtaken:
      - file:
          path: terraform.tfvars
          content: {matches: '^\s*stage\s*=\s*"dev"'}
      - config:
          expect:
            resource.aws_cloudwatch_log_group.orders.name: {contains: "${var.stage}"}
      - cloud:
          call: logs.DescribeLogGroups
          expect:
            logGroups[].logGroupName: {contains: /bakery/prod/orders}
    solution:
      files: &stage
        variables.tf: |
          variable "stage" {
            description = "Which copy of the shop this is, such as dev or prod."
            type        = string
          }
        terraform.tfvars: |
          stage = "dev"
      run: sed -i 's|/dev/|/${var.stage}/|' main.tf && terraform plan
    alternatives:
      - name: applies the other stage
        files: *stage
        run: sed -i 's|/dev/|/${var.stage}/|' main.tf && terraform apply -auto-approve -var stage=prod
    mistakes:
      - name: forgets the interpolation
        files: *stage
        run: sed -i 's|/dev/|/var.stage/|' main.tf
        says: /bakery/var.stage/orders

  - id: precedence
    title: Add an optional variable
    text: |
      Some stages should forget old orders, and others never. **Declare a second variable** yourself,
      `keep_days`, with the type `number` and `default = null`, and **give it to the log group** as
      `retention_in_days`. Whoever sets no value then gets AWS's own default.

      A value can come from several places at once. Put one in the file:

      ```hcl file=terraform.tfvars
      stage     = "dev"
      keep_days = 7
      ```

      Give another in the environment, as `TF_VAR_` and the variable's name, and a third with `-var`.
      Predict the winner of each plan, and read `retention_in_days`:

      ```sh run
      TF_VAR_keep_days=30 terraform plan -var keep_days=14
      ```

      ```sh run
      TF_VAR_keep_days=30 terraform plan
      ```

      Finish by applying the file's value:

      ```sh run
      terraform apply
      ```
    hints:
      - Copy the block of `stage`, change its name and type, and add the default. `number` and `null` have no quotes.
      - In `main.tf`, add `retention_in_days = var.keep_days`.
    success: Orders are kept for 7 days. The default is the weakest source of all, and counts only when the others are silent.
    checks:
      - config:
          expect:
            variable.keep_days.type: number
            variable.keep_days.default: {exists: false}
            resource.aws_cloudwatch_log_group.orders.retention_in_days: {contains: var.keep_days}
      - config:
          expect:
            variable.keep_days: {contains: default}
        message: Without `default = null`, the variable is not optional.
      - cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /bakery/dev/orders}
          expect:
            logGroups[0].retentionInDays: 7
        message: Finish with a plain `terraform apply`, which takes 7 from `terraform.tfvars`.
      - quiz:
          question: Which order is right, from the strongest to the weakest?
          options:
            - -var, terraform.tfvars, the environment
            - -var, the environment, terraform.tfvars
            - The environment, -var, terraform.tfvars
          answer: &order -var, terraform.tfvars, the environment
    solution:
      files: &days
        variables.tf: |
          variable "stage" {
            description = "Which copy of the shop this is, such as dev or prod."
            type        = string
          }

          variable "keep_days" {
            type    = number
            default = null
          }
        terraform.tfvars: |
          stage     = "dev"
          keep_days = 7
        main.tf: |
          resource "aws_cloudwatch_log_group" "orders" {
            name              = "/bakery/${var.stage}/orders"
            retention_in_days = var.keep_days
          }
      run: terraform apply -auto-approve
      answer: *order
    mistakes:
      - name: declares the variable, and does not use it
        files: *days
        run: sed -i /retention/d main.tf
        answer: *order
        says: retention_in_days
      - name: leaves out the default
        files: *days
        run: sed -i /default/d variables.tf
        answer: *order
        says: not optional

  - id: output
    title: Report a value
    text: |
      Variables carry values in, and **outputs** carry them out. The bakery's deploy script needs the log
      group's ARN, the full name that AWS gives it.

      **Add an output named `orders_arn`** for the log group's attribute `arn`. The output `account` in
      `provider.tf` shows the form. Then ask for it, as the script would:

      ```sh run
      terraform output -raw orders_arn
      ```

      Not found? This command reads the state, not your files, and only an apply writes an output there:

      ```sh run
      terraform apply && terraform output -raw orders_arn; echo
      ```

      `-raw` leaves off the quotes. For all outputs at once, there is `-json`.
    hints:
      - The value is a reference, of the form `TYPE.NAME.ATTRIBUTE`.
      - Write `output "orders_arn" { value = aws_cloudwatch_log_group.orders.arn }`, and apply.
    success: Any script can now get `{{ arn }}` without reading the state file.
    checks:
      - config:
          expect:
            output.orders_arn.value: {contains: "${"}
        message: The output `orders_arn` must refer to the log group, not hold a typed copy of its ARN.
      - output:
          expect:
            orders_arn: {matches: '^arn:aws:logs:.*:log-group:/bakery/dev/orders$'}
          remember: {arn: orders_arn}
      - *group
    solution:
      files: &output
        outputs.tf: |
          output "orders_arn" {
            value = aws_cloudwatch_log_group.orders.arn
          }
      run: terraform apply -auto-approve && terraform output -raw orders_arn
    mistakes:
      - name: does not apply
        files: *output
        run: terraform output -raw orders_arn
        says: apply

  - id: secret
    title: Pass in a secret
    text: |
      The shop's till needs a token for the payment service. It must be in no file that goes into Git,
      so it comes from the environment:

      ```hcl file=payments.tf
      variable "payment_token" {
        type = string
      }

      resource "aws_ssm_parameter" "payments" {
        name  = "/bakery/${var.stage}/payment-token"
        type  = "SecureString"
        value = var.payment_token
      }

      output "till_login" {
        value = "till:${var.payment_token}"
      }
      ```

      ```sh run
      export TF_VAR_payment_token=crumbs-4711; terraform plan
      ```

      The provider hides `value`, but the output prints the token for any build log to keep. **Add
      `sensitive = true` to the variable**, and plan again. Terraform follows the secret into the output,
      and objects. **Do as the error says**, and apply:

      ```sh run
      terraform apply
      ```

      The token is off the screen. Is it off the disk?

      ```sh run
      grep crumbs terraform.tfstate
      ```
    hints:
      - An `export` holds only in the terminal where you ran it. If Terraform asks for the token, press Ctrl-C and export it there.
      - Both the `variable` block and the `output` block need the line `sensitive = true`.
    success: "`sensitive` hides a value from the screen, and encrypts nothing. Guard the state as you would the secret."
    checks:
      - config:
          expect:
            variable.payment_token.sensitive: true
            output.till_login.sensitive: true
      - config:
          expect:
            variable.payment_token.default: {exists: false}
        message: A default would put the secret back into the code. Give it in `TF_VAR_payment_token`.
      - any:
          - file:
              path: terraform.tfvars
              content: {not: {matches: '^\s*payment_token'}}
          - file: {path: terraform.tfvars, absent: true}
        message: "`terraform.tfvars` goes into Git with the code. Give the token in `TF_VAR_payment_token`."
      - state: aws_ssm_parameter.payments
      - cloud:
          call: ssm.GetParameter
          with: {Name: /bakery/dev/payment-token}
          expect: {Parameter.Type: SecureString}
      - quiz:
          question: What does the state file hold?
          options: [The token in plain text, The token encrypted, Only a note that it is sensitive]
          answer: &plain The token in plain text
    solution:
      files: &payments
        payments.tf: |
          variable "payment_token" {
            type      = string
            sensitive = true
          }

          resource "aws_ssm_parameter" "payments" {
            name  = "/bakery/${var.stage}/payment-token"
            type  = "SecureString"
            value = var.payment_token
          }

          output "till_login" {
            value     = "till:${var.payment_token}"
            sensitive = true
          }
      run: TF_VAR_payment_token=crumbs-4711 terraform apply -auto-approve
      answer: *plain
    mistakes:
      - name: makes the token a default
        files: *payments
        run: sed -i '1a default = "crumbs-4711"' payments.tf
        answer: *plain
        says: back into the code
      - name: puts the token in terraform.tfvars
        files: *payments
        run: echo 'payment_token = "crumbs-4711"' >> terraform.tfvars
        answer: *plain
        says: goes into Git

recap: |
  The code now says only what to build. Who builds it comes from the environment, the settings come
  from variables, and the results leave through outputs.

commands:
  terraform plan -var NAME=VALUE: Sets a variable for one command, over any other source.
  terraform output -raw NAME: Prints one output from the state, for a script.

concepts:
  Credentials: They belong in the environment, never in a `provider` block.
  Variable: A value from outside. `-var` beats `terraform.tfvars`, which beats `TF_VAR_`, which beats the default.
  Output: A value that an apply stores in the state for others to read.
  Sensitive: Hidden on the screen, but plain text in the state.

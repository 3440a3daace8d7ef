format: 1
title: Values, types and functions
summary: Mend and format a file, try expressions in the console, and use functions, a heredoc and null.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  services: [logs, ssm]
  workdir: bakery

introduction: |
  Terraform's files are written in HCL. To the right of each `=` stands an **expression**, which may
  be a plain value or may compute one. In this lesson you learn enough of them to write each fact
  about the bakery once, and derive the rest.

files:
  locals.tf: |
    /* Values with names. Other blocks read
       them as local.shop, local.days, ... */
    locals {
      shop = 'Corner Bakery'
          keep_forever = true // a bool has no quotes
      opens_at=7 # nor has a number

      days = [
      "Mon",
          "Wed"
        "Sat"
      ]

      common_tags = {
      Team = "web"
          CostCentre = 42
      }
    }
  versions.tf: |
    terraform {
      required_providers {
        aws = {
          source  = "hashicorp/aws"
          version = "~> 5.0"
        }
      }
    }
setup: |
  # init refuses to read a file with a syntax error.
  mv locals.tf locals.later && terraform init && mv locals.later locals.tf

steps:
  - id: fmt
    title: Mend a file, then format it
    text: |
      A colleague typed `locals.tf` in a hurry. It shows all three kinds of comment, of which `#` is
      the usual one. HCL does not mind the ragged spaces, but people do, so there is one standard layout
      and a command that applies it:

      ```sh run
      terraform fmt
      ```

      It refuses: `fmt` arranges valid code, and repairs nothing. **Mend the two syntax errors** in the
      editor, running `fmt` after each, until it prints only the file's name.

      Many people end a list's last item with a comma too, so that adding an item changes one line.
      Leave `"Sat"` without one, and see whether `fmt` adds it.
    hints:
      - HCL has only one kind of quotation mark. And what separates the items of a list?
      - Write `"Corner Bakery"` in double quotes, and put a comma after `"Wed"`. Then run `terraform fmt`.
    success: Indents and `=` signs are lined up. A comma after the last item is allowed, but it is yours to write.
    checks:
      - config:
          expect:
            locals.shop: Corner Bakery
            locals.days: [Mon, Wed, Sat]
      - fmt
      - quiz:
          question: What did `fmt` do to the list?
          options:
            - It lined up the items
            - It lined them up, and added a comma after the last
            - It sorted them
          answer: &lined It lined up the items
    solution:
      run: |
        sed -i "s/'/\"/g; s/\"Wed\"$/\"Wed\",/" locals.tf
        terraform fmt
      answer: *lined
    mistakes:
      - name: expects fmt to add the missing comma
        run: sed -i "s/'/\"/g" locals.tf; terraform fmt
        answer: *lined
        says: [syntax error, comma]
      - name: mends the file, and does not format it
        run: sed -i "s/'/\"/g; s/\"Wed\"$/\"Wed\",/" locals.tf
        answer: *lined
        says: standard format

  - id: console
    title: Ask the console
    text: |
      Every value has a [type](article:hcl-types). The console evaluates any expression, and changes
      nothing:

      ```sh run
      terraform console
      ```

      Type these at its `>` prompt, one at a time. Guess each answer before you press Enter.

      ```hcl
      local.days[1]
      "Opens at ${local.opens_at + 1}"
      "4" + 1
      "four" + 1
      split(",", "rye,spelt")
      base64encode("rye")
      type(local.common_tags)
      tomap(local.common_tags)
      tolist(["rye", 2, true])
      ```

      `${ }` puts a value into a string. Terraform converts between types where it safely can, so
      `"4"` will do as a number and `"four"` will not.

      An **object** or a **tuple** may mix types. A **map** or a **list** may not: watch what becomes
      of `42` and `2`.

      Type `exit` to leave the console, and then answer.
    hints:
      - The console must have ended before the check. Type `exit`, or press Ctrl-D.
      - Positions in a list count from 0. And a value that is printed in quotes is a string.
    success: When you are unsure of an expression, the console is quicker than a plan.
    checks:
      - any:
          - ran: console
          - ran: {command: console, exit_code: 1}
        message: Open `terraform console`, try the expressions, and leave it with `exit`.
      - quiz:
          question: What is `local.days[1]`?
          answer: [Wed, '"Wed"']
      - quiz:
          question: What does `tomap` do with `CostCentre = 42`?
          options: [It keeps the number, It makes it a string, It fails]
          answer: It makes it a string
    solution:
      run: echo 'tomap(local.common_tags)' | terraform console
      answer: [Wed, It makes it a string]
    mistakes:
      - name: counts from one
        run: echo 'local.days' | terraform console
        answer: [Mon, It makes it a string]
        says: not the right answer

  - id: functions
    title: Compute a name and tags
    text: |
      The shop needs a log group, where AWS keeps the log of its orders:

      ```hcl file=logs.tf
      resource "aws_cloudwatch_log_group" "orders" {
        name              = "TODO"
        retention_in_days = 30
        tags              = {}
      }
      ```

      **Write two expressions**, so that both follow when someone edits `locals.tf`:

      - `name` is `/corner-bakery/orders`, made from `local.shop`.
      - `tags` is all of `local.common_tags`, and also `Data = "orders"`.

      You can't define functions in HCL, but it comes with many. These will do, and one call may
      stand inside another:

      | Call | Result |
      |---|---|
      | `lower("Rye")` | `"rye"` |
      | `replace("a b", " ", "+")` | `"a+b"` |
      | `merge({ a = 1 }, { b = 2 })` | `{ a = 1, b = 2 }` |

      Try them in the console if you like, leave it, and apply:

      ```sh run
      terraform apply
      ```

      > [!TIP]
      > Use `"${ }"` only to join a value with other text. Alone, write `local.shop`, not `"${local.shop}"`.
    hints:
      - Work from the inside out. Replace the space, make that lower case, and put the result between `/` and `/orders`.
      - |
        The name is `"/${lower(replace(local.shop, " ", "-"))}/orders"`. For the tags, give `merge` the
        common tags and `{ Data = "orders" }`.
    success: The shop's name and its common tags are each written once.
    checks:
      - config:
          expect:
            resource.aws_cloudwatch_log_group.orders.name: {contains: local.}
            to_string(resource.aws_cloudwatch_log_group.orders.tags): {contains: local.}
        message: Compute `name` from `local.shop` and `tags` from `local.common_tags`. A typed copy would not follow them.
      - state:
          resource: aws_cloudwatch_log_group.orders
          expect: {name: /corner-bakery/orders, tags.Team: web, tags.CostCentre: "42", tags.Data: orders}
      - cloud:
          call: logs.DescribeLogGroups
          expect:
            logGroups[].logGroupName: {contains: /corner-bakery/orders}
    solution:
      files: &logs
        logs.tf: |
          resource "aws_cloudwatch_log_group" "orders" {
            name              = "/${lower(replace(local.shop, " ", "-"))}/orders"
            retention_in_days = 30
            tags              = merge(local.common_tags, { Data = "orders" })
          }
      run: terraform apply -auto-approve
    alternatives:
      - name: uses other functions, and a local of its own
        files:
          logs.tf: |
            locals {
              slug = join("-", split(" ", lower(local.shop)))
            }

            resource "aws_cloudwatch_log_group" "orders" {
              name              = format("/%s/orders", local.slug)
              retention_in_days = 30
              tags              = merge({ Data : "orders" }, local.common_tags)
            }
        run: terraform apply -auto-approve
    mistakes:
      - name: types the name
        files: *logs
        run: sed -i 's|name  .*|name = "/corner-bakery/orders"|' logs.tf
        says: typed copy
      - name: forgets the lower case
        files: *logs
        run: sed -i 's/lower(/(/' logs.tf; terraform apply -auto-approve
        says: capital

  - id: heredoc
    title: Write several lines
    text: |
      The shop's web page reads a notice from a parameter, a small named value in AWS. Text of several
      lines goes in a **heredoc**, which runs from `<<EOT` to a line that holds only `EOT`. Any word
      will do as the marker.

      ```hcl file=notice.tf
      resource "aws_ssm_parameter" "notice" {
        name = "/corner-bakery/notice"
        type = "String"

        insecure_value = <<EOT
          Welcome to ${local.shop}!
          Open on DAYS.
        EOT
      }
      ```

      Apply it, and look at what AWS has stored:

      ```sh run
      terraform apply && aws ssm get-parameter --name /corner-bakery/notice --query Parameter.Value
      ```

      The indentation has become part of the text. **Make two changes**, and apply again:

      - Open the heredoc with `<<-EOT`, which takes off the indentation that all lines share.
      - Make the second line read `Open on Mon, Wed, Sat.`, from `local.days`. A list can't go into a
        string as it is, but `join("+", ["a", "b"])` gives `"a+b"`.
    hints:
      - "`${ }` works in a heredoc as in any string. The separator that you need is a comma and a space."
      - |
        Write `<<-EOT`, and the line `Open on ${join(", ", local.days)}.`
    success: The code is indented, and the notice is not.
    checks:
      - config:
          expect:
            resource.aws_ssm_parameter.notice.insecure_value: {matches: 'Open on \$\{|local\.days'}
        message: Take the days from `local.days`.
      - state: aws_ssm_parameter.notice
      - cloud:
          call: ssm.GetParameter
          with: {Name: /corner-bakery/notice}
          expect:
            Parameter.Value: {matches: '\AWelcome to Corner Bakery!\nOpen on Mon, Wed, Sat\.\s*\Z'}
        message: AWS must hold exactly the two lines, with no spaces before them. Use `<<-EOT`, and apply.
    solution:
      files: &notice
        notice.tf: |
          resource "aws_ssm_parameter" "notice" {
            name = "/corner-bakery/notice"
            type = "String"

            insecure_value = <<-EOT
              Welcome to ${local.shop}!
              Open on ${join(", ", local.days)}.
            EOT
          }
      run: terraform apply -auto-approve
    mistakes:
      - name: keeps the plain heredoc
        files: *notice
        run: sed -i 's/<<-/<</' notice.tf; terraform apply -auto-approve
        says: no spaces before them

  - id: no-value
    title: Leave an argument out with null
    text: |
      The accountant wants the orders kept for ever, which is what AWS does when a log group has
      **no** `retention_in_days`. Deleting the line would do it, but `local.keep_forever` is meant to
      be the switch.

      An argument that is `null` counts as not written. That goes well with a **conditional**:

      ```hcl
      description = local.is_public ? "Open to all" : null
      ```

      In `logs.tf`, **make `retention_in_days` null if `local.keep_forever` is true, and 30 if not.**
      Then apply, and look for `retentionInDays` in AWS's answer:

      ```sh run
      terraform apply && aws logs describe-log-groups
      ```

      The plan says `30 -> 0`, because 0 is how the provider records "no limit".
    hints:
      - |
        The form is `CONDITION ? IF_TRUE : IF_FALSE`. In quotes, `"null"` is only a string of four letters.
      - |
        Write `retention_in_days = local.keep_forever ? null : 30`.
    success: The setting is gone from AWS, as if you had never written it. One `false` would bring it back.
    checks:
      - config:
          expect:
            resource.aws_cloudwatch_log_group.orders.retention_in_days:
              matches: '(?s)^(?=.*local\.keep_forever)(?=.*[^"]\bnull\b)(?=.*\b30\b)'
        message: Write `retention_in_days` as a conditional on `local.keep_forever`, with `30` and a `null` that has no quotes.
      - cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /corner-bakery/orders}
          expect:
            logGroups[0].logGroupName: /corner-bakery/orders
            logGroups[0].retentionInDays: {exists: false}
        message: AWS still limits how long the log is kept. Is `null` on the side for true, and have you applied?
    solution: |
      sed -i 's/= 30/= local.keep_forever ? null : 30/' logs.tf && terraform apply -auto-approve
    mistakes:
      - name: puts null in quotes
        run: |
          sed -i 's/= 30/= local.keep_forever ? "null" : 30/' logs.tf
        says: no quotes
      - name: swaps the two sides
        run: |
          sed -i 's/= 30/= local.keep_forever ? 30 : null/' logs.tf; terraform apply -auto-approve
        says: side for true

recap: |
  The bakery's facts are in one file, and everything else is computed from them. For the types and
  their conversions, keep [the reference](article:hcl-types) at hand.

commands:
  terraform fmt: Lays valid files out in the standard way. It adds no commas.
  terraform console: Evaluates expressions, and changes nothing.

concepts:
  Interpolation: "`${ }` puts a value into a string."
  Heredoc: Text of several lines. With `<<-`, shared indentation is taken off.
  The value null: An argument that is `null` counts as not written.

format: 1
title: Inside an apply
summary: Follow an apply from its first call to the state file, and meet its lock from a second terminal.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  services: [s3, sns, ssm, logs]
  workdir: shop

files:
  main.tf: |
    resource "aws_ssm_parameter" "orders_topic" {
      name  = "/shop/orders-topic"
      type  = "String"
      value = "fill me in"
    }

    resource "aws_s3_bucket" "receipts" {
      bucket = "shop-receipts"
    }

    resource "aws_sns_topic" "orders" {
      name = "orders"
    }
setup: terraform init

introduction: |
  You have read the plan and typed `yes`. What happens between that word and `Apply complete!`?
  And what if a colleague starts an apply of their own at the same moment?

  In this lesson you build the back end of a small bookshop and watch Terraform at work. Then you
  open a second terminal, and play the colleague too.

steps:
  - id: order
    title: See what waits for what
    text: |
      `main.tf` describes a bucket for receipts, a topic that announces orders, and a parameter
      that tells the shop's program where the topic is.

      The parameter's `value` is still a placeholder. In the editor, replace it with a **reference**
      to the topic's `arn`, the address that AWS will give it. A reference has the form
      `TYPE.NAME.ATTRIBUTE`, with no quotes.

      Answer the question below, then apply and type `yes`. The folder is already initialised.

      ```sh run
      terraform apply
      ```

      Watch the order of the `Creating...` lines, and compare it with the **Graph**.

      Then open **Cloud calls**. For each resource, the provider has made requests to the API of
      that resource's service: `CreateBucket`, `CreateTopic`, `PutParameter`. After each, it has
      read back what AWS really made.
    hints:
      - The topic's type is `aws_sns_topic`, and its name in the file is `orders`.
      - Write `value = aws_sns_topic.orders.arn`, and apply. Which resource now needs another to exist?
    success: |
      The bucket and the topic started together, and the parameter waited for the topic.
      References decide the order. The order of blocks in the file means nothing.
    checks:
      - quiz:
          question: With the reference in place, in what order will the three be created?
          options:
            - One at a time, from the top of the file
            - All three at once
            - &waits The bucket and the topic at once, and the parameter after the topic
          answer: *waits
      - any:
          - config:
              expect:
                resource.aws_ssm_parameter.orders_topic.value: {contains: aws_sns_topic.orders}
          - config:
              expect:
                resource.aws_ssm_parameter.orders_topic.value: {contains: local.}
                to_string(locals): {contains: aws_sns_topic.orders}
        message: Only a reference tells Terraform that the parameter needs the topic.
      - state:
          resource: aws_sns_topic.orders
          remember: {topic: arn}
      - &points_at_topic
        cloud:
          call: ssm.GetParameter
          with: {Name: /shop/orders-topic}
          expect: {Parameter.Value: "{{ topic }}"}
    solution:
      run: |
        sed -i 's/"fill me in"/aws_sns_topic.orders.arn/' main.tf
        terraform apply -auto-approve
      answer: *waits
    alternatives:
      - name: goes through a local value
        files:
          locals.tf: |
            locals {
              topic = aws_sns_topic.orders.arn
            }
        run: sed -i 's/"fill me in"/local.topic/' main.tf && terraform apply -auto-approve
        answer: *waits
    mistakes:
      - name: puts the reference in quotes
        run: sed -i 's/fill me in/aws_sns_topic.orders.arn/' main.tf && terraform apply -auto-approve
        answer: *waits
        says: [Parameter.Value, "arn:aws:sns"]
      - name: types the ARN out
        run: sed -i 's/fill me in/arn:aws:sns:us-east-1:000000000000:orders/' main.tf
        answer: *waits
        says: Only a reference

  - id: record
    title: Read what the apply wrote down
    setup: aws ssm delete-parameter --name /shop/orders-topic || true
    text: |
      The apply noted each resource in the **state**: its id, its attributes, and what it depends
      on. That is how Terraform will know its own resources next time.

      ```sh run
      jq '.resources[] | {name} + (.instances[0] | {id: .attributes.id, dependencies})' terraform.tfstate
      ```

      All three are there. But a moment ago, someone tidying up the account deleted the parameter:

      ```sh run
      aws ssm get-parameter --name /shop/orders-topic
      ```

      Your files and the state agree with each other, and both are wrong about the cloud. Make your
      prediction below, then test it:

      ```sh run
      terraform plan
      ```

      Look for the plan's requests in **Cloud calls**. Then have Terraform put things right.
    hints:
      - The lines that say `Refreshing state...` are Terraform asking AWS about each id in the state.
      - The file needs no edit. Run `terraform apply`, with no options, and type `yes`.
    success: |
      The parameter is back. The state tells Terraform *which* objects are its own, and each plan
      asks the cloud what has become of them.
    checks:
      - quiz:
          question: What will the plan say?
          options:
            - No changes, because the files match the state
            - &one_to_add One to add, because it reads the cloud first
            - An error, because the state is wrong
          answer: *one_to_add
      - <<: *points_at_topic
        message: >-
          Only an apply brings the parameter back, and only if it looks at the cloud first.
          With `-refresh=false` it trusts the state.
    solution:
      run: terraform apply -auto-approve
      answer: *one_to_add
    mistakes:
      - name: turns the refresh off
        run: terraform apply -refresh=false -auto-approve
        answer: *one_to_add
        says: [ParameterNotFound, trusts the state]

  - id: lock
    title: Run into the lock
    text: |
      Two applies at once would each write a state that lacks the other's work. So Terraform
      **locks** the state before it plans, and keeps the lock until the command ends.

      Give it something to do:

      ```hcl file=release.tf
      resource "aws_ssm_parameter" "release" {
        name  = "/shop/release"
        type  = "String"
        value = "1"
      }
      ```

      Start an apply, and **leave its question unanswered**:

      ```sh run
      terraform apply
      ```

      Now be the colleague. Open a second terminal with the **+** above the terminal, and ask for a
      mere plan there:

      ```sh run
      terraform plan
      ```

      Read the `Lock Info` in the error: it says who holds the lock, for what, and since when.
      Then go back to the first terminal, and type `yes`.

      > [!WARNING] The error mentions `-lock=false`
      > Don't take that way out. The other command goes on, and you would be working from a state
      > that it is about to change.
    hints:
      - The plan must run while the first terminal still shows `Enter a value:`.
      - |
        If the apply has already ended, change `value` in `release.tf` to any other number. A new
        apply will then stop and ask again.
      - In the error, find the line that starts with `Operation:`.
    success: |
      Even a plan was turned away. An apply that waits for its `yes` holds the lock, so don't leave
      one open and go to lunch.
    checks:
      - any:
          - ran: {command: plan, error: Error acquiring the state lock}
          - ran: {command: apply, error: Error acquiring the state lock}
        message: >-
          Run a plain `terraform plan` in the second terminal while the apply in the first
          still waits for its answer and holds the lock.
      - quiz:
          question: What does `Lock Info` give as the `Operation`?
          answer: [OperationTypeApply, apply]
      - state: aws_ssm_parameter.release
      - cloud:
          call: ssm.GetParameter
          with: {Name: /shop/release}
    solution:
      files: &release
        release.tf: |
          resource "aws_ssm_parameter" "release" {
            name  = "/shop/release"
            type  = "String"
            value = "1"
          }
      run: |
        # The braces play the second terminal, and then answer the first.
        {
          until [ -e .terraform.tfstate.lock.info ]; do sleep 0.1; done
          terraform plan >&2
          echo yes
        } | terraform apply
      answer: OperationTypeApply
    mistakes:
      - name: lets the apply end first
        files: *release
        run: terraform apply -auto-approve && terraform plan
        answer: OperationTypeApply
        says: [still waits, see it fail]

  - id: wait
    title: Wait your turn
    faults:
      - {kind: delay, call: logs.CreateLogGroup, seconds: 30, times: 1}
    text: |
      A real cloud takes its time: a minute for a server, ten or more for a database or a cluster.
      The lock is held all that while. In this step, AWS needs **30 seconds** to make a log group.

      ```hcl file=logs.tf
      resource "aws_cloudwatch_log_group" "shop" {
        name = "/shop/web"
      }
      ```

      A pipeline should queue for the lock, rather than fail. Find the option that makes a plan
      keep trying:

      ```sh run
      terraform plan -help | grep -A2 -e -lock
      ```

      In the second terminal, type a plan that would wait for two minutes, but don't press Enter
      yet. Start this in the first terminal:

      ```sh run
      terraform apply -auto-approve
      ```

      Now press Enter in the second. One terminal counts, `Still creating... [10s elapsed]`, and
      the other waits. When the apply ends, the plan runs by itself.

      > [!DETAILS] What if the holder of a lock has crashed?
      > The lock on a local state file ends with its process. A lock in a shared backend can
      > outlive it. `terraform force-unlock`, with the `ID` from `Lock Info`, removes that one. Ask
      > the person under `Who` first, since an apply that is only slow looks just the same.
    hints:
      - One of the two options turns the lock off, and the other waits for it. A duration needs a unit, as in `30s`.
      - Run `terraform plan -lock-timeout=2m` in the second terminal.
    success: |
      The plan took its turn and saw the finished work. Without the lock, it would have offered to
      create the log group a second time.
    checks:
      - any:
          - ran: plan -lock-timeout=2m
          - ran: plan -lock-timeout=*
        message: Let the plan wait for the lock. `-lock=false` does not wait, and reads a state that is out of date.
      - quiz:
          question: What did the plan say, once it had the lock?
          options: [1 to add, No changes, 1 to destroy]
          answer: No changes
      - state: aws_cloudwatch_log_group.shop
      - cloud:
          call: logs.DescribeLogGroups
          expect:
            logGroups[].logGroupName: {contains: /shop/web}
    solution:
      files: &logs
        logs.tf: |
          resource "aws_cloudwatch_log_group" "shop" {
            name = "/shop/web"
          }
      run: |
        # The & plays the first terminal.
        terraform apply -auto-approve &
        until [ -e .terraform.tfstate.lock.info ]; do sleep 0.1; done
        terraform plan -lock-timeout=2m
        wait
      answer: No changes
    mistakes:
      - name: turns the lock off
        files: *logs
        run: |
          {
            until [ -e .terraform.tfstate.lock.info ]; do sleep 0.1; done
            terraform plan -lock=false >&2
            echo no
          } | terraform apply
        answer: 1 to add
        says: does not wait

recap: |
  An apply takes the lock, reads the cloud, plans and asks. It then calls the cloud's APIs in the
  order that references demand, writes the state, and gives the lock back.

  A plain `terraform apply` plans afresh, so it may do more than the plan that you read earlier.
  Where that matters, apply a saved plan, and go through the [checklist](article:before-apply) first.

commands:
  terraform apply: Locks the state, plans, asks, makes the changes and records them.
  terraform plan -lock-timeout=2m: Waits up to two minutes for the lock. `apply` has the same option.
  terraform force-unlock ID: Removes a lock that a dead command left in a shared backend.

concepts:
  Dependency: A resource that refers to another is created after it. The rest are created side by side.
  Refresh: The start of each plan, when Terraform reads from the cloud each resource in the state.
  State lock: Lets one command at a time work on a state.

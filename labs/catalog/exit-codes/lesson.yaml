format: 1
title: Exit codes in a pipeline
summary: Write a nightly script that tells "no changes" from "changes" and from "the plan failed".
language: en
minutes: 25
allow: [solution, skip]

sandbox:
  services: [logs, sns]
  workdir: bookshop

files:
  main.tf: |
    resource "aws_cloudwatch_log_group" "app" {
      name              = "/bookshop/app"
      retention_in_days = 7
    }

    resource "aws_sns_topic" "alerts" {
      name = "alerts"
    }
  nightly.sh: |
    #!/bin/bash
    # Does the cloud still match the configuration?

    terraform plan -input=false -no-color
    code=$?

    case $code in
      0)
        echo "RESULT: clean"
        ;;
      *)
        echo "RESULT: broken"
        ;;
    esac

setup: |
  terraform init
  terraform apply -auto-approve
  sed -i 's/= 7$/= 30/' main.tf

introduction: |
  The bookshop wants a job that runs a plan every night, and calls a person only when there is
  something to read.

  A script could search the plan's text for `No changes`. But that text is written for people: its
  wording can change, and the same words can turn up inside a value. A script should go by the
  **exit code**, the number that each command leaves behind in `$?`.

steps:
  - id: changes
    title: Tell 0 from 2
    text: |
      `main.tf` has one change that is not applied yet. What exit code do you expect of its plan?

      ```sh run
      terraform plan; echo "exit code: $?"
      ```

      It is **0**, which says only that planning worked. Ask for more detail:

      ```sh run
      terraform plan -detailed-exitcode; echo "exit code: $?"
      ```

      Now it is **2**: planning worked, and there are changes. Apply them, and type `yes`:

      ```sh run
      terraform apply
      ```

      Then run the detailed plan once more, and see what its code has become.
    hints:
      - |
        Run the plan with `-detailed-exitcode` twice: before the apply, and after it.
      - |
        After the apply, run `terraform plan -detailed-exitcode; echo "exit code: $?"`.
    success: With `-detailed-exitcode`, 2 means that there are changes, and 0 that there are none.
    checks:
      - &applied
        cloud:
          call: logs.DescribeLogGroups
          expect: {"logGroups[0].retentionInDays": 30}
        message: The change in `main.tf` is not applied yet.
      - ran: {command: plan -detailed-exitcode, exit_code: 2}
      - &clean_run
        ran: {command: plan -detailed-exitcode, exit_code: 0}
    overtaken: [*applied, *clean_run]
    solution:
      run: |
        terraform plan -detailed-exitcode
        terraform apply -auto-approve
        terraform plan -detailed-exitcode
    alternatives:
      - name: applies first
        run: terraform apply -auto-approve && terraform plan -detailed-exitcode
    mistakes:
      - name: leaves the option out
        run: terraform plan; terraform apply -auto-approve; terraform plan
        says: -detailed-exitcode

  - id: error
    title: Get a 1
    faults:
      - {kind: expired_credentials}
    actions:
      - {label: Renew the credentials, clear_faults: true}
    text: |
      Overnight, the job's AWS credentials have expired. Nothing else has changed.

      ```sh run
      terraform plan -detailed-exitcode; echo "exit code: $?"
      ```

      The code is **1**: there is no plan. The first error asks for a provider block, but the cause
      is in the second: `ExpiredToken`. A typo in a file or a locked state also ends with 1.

      Press **Renew the credentials**, and run the same command again.

      | Exit code | Planning | Changes |
      |---|---|---|
      | 0 | worked | none |
      | 1 | failed | ? |
      | 2 | worked | some |
    hints:
      - |
        Run the plan twice: before you press the button, and after.
      - |
        A plan that failed could not compare the cloud with anything.
    success: A 1 says nothing about the cloud. A job must never take it for "no changes".
    checks:
      - ran: {command: plan -detailed-exitcode, exit_code: 1}
        message: Run the plan while the credentials are expired. If you have renewed them already, press "Restart this step".
      - ran: {command: plan -detailed-exitcode, exit_code: 0}
        message: Press "Renew the credentials", then run the plan again.
      - quiz:
          question: What belongs in place of the question mark?
          options: [none, some, nobody knows]
          answer: nobody knows
        message: Did the failed plan get as far as reading the log group?
    solution:
      before: terraform plan -detailed-exitcode
      actions: [Renew the credentials]
      run: terraform plan -detailed-exitcode
      answer: nobody knows
    mistakes:
      - name: stops at the error
        run: terraform plan -detailed-exitcode
        answer: nobody knows
        says: Renew the credentials
      - name: takes a failure for no changes
        answer: none
        says: failed plan

  - id: branch
    title: Give the script three outcomes
    text: |
      Open `nightly.sh`. It is a first draft, which calls the cloud clean even when there are
      changes, and reports success even when the plan fails. Mend it, so that it does this:

      | The plan | The script prints | and exits with |
      |---|---|---|
      | has no changes | `RESULT: clean` | 0 |
      | has changes | `RESULT: review` | 0 |
      | fails | `RESULT: broken` | 1 |

      A pipeline turns red at any code but 0. Changes are news, and no failure, so they get a 0.

      ```sh run
      bash nightly.sh; echo "exit code: $?"
      ```

      To try the other rows, edit `main.tf`, and put it back afterwards. **Check** runs your
      script in all three cases, on a copy of your files.

      > [!NOTE] The options that are there already
      > `-input=false` makes a missing variable an error, as nobody is awake to type it.
      > `-no-color` keeps colour codes out of the log.
    hints:
      - |
        Three things are missing: an option of the plan, a branch of the `case`, and an `exit`.
      - |
        Add `-detailed-exitcode`. Put a branch `2)` above `*)`, which catches all the rest, and end
        it with `;;`. Put `exit 1` in the last branch.
    success: Your script tells the three outcomes apart, and has not read a word of the plan.
    points: 0
    checks:
      - script:
          run: bash nightly.sh
          stdout: &clean {contains: "RESULT: clean", not: {matches: "RESULT: (review|broken)"}}
        message: &if_clean "With no changes, the script should print `RESULT: clean` and exit with 0. If you edited `main.tf` to try it, put that back."
      - script:
          run: bash nightly.sh
          files: &changed
            trial.tf: |
              output "trial" {
                value = "No changes. Your infrastructure matches the configuration."
              }
          stdout: &review {contains: "RESULT: review", not: {matches: "RESULT: (clean|broken)"}}
        message: "With changes, the script should print `RESULT: review` and exit with 0. Only `-detailed-exitcode` tells it reliably that there are any."
      - script:
          run: bash nightly.sh
          files: &broken
            trial.tf: resource {
          exit_code: 1
          stdout: &failed {contains: "RESULT: broken", not: {matches: "RESULT: (clean|review)"}}
        message: &if_broken "When the plan fails, the script should print `RESULT: broken` and exit with 1."
    solution:
      files: &three_ways
        nightly.sh: |
          #!/bin/bash
          terraform plan -input=false -no-color -detailed-exitcode
          code=$?

          case $code in
            0) echo "RESULT: clean" ;;
            2) echo "RESULT: review" ;;
            *) echo "RESULT: broken"; exit 1 ;;
          esac
    mistakes:
      - name: searches the plan's text
        files:
          nightly.sh: |
            text=$(terraform plan -no-color) || { echo "RESULT: broken"; exit 1; }
            if grep -q "No changes" <<< "$text"; then echo "RESULT: clean"; else echo "RESULT: review"; fi
        says: -detailed-exitcode
      - name: takes every code but 0 for changes
        files:
          nightly.sh: |
            if terraform plan -detailed-exitcode; then echo "RESULT: clean"; else echo "RESULT: review"; fi
        says: When the plan fails

  - id: pipeline
    title: Survive the pipeline's shell
    actions:
      - &by_hand
        label: Change the retention by hand
        run: aws logs put-retention-policy --log-group-name /bookshop/app --retention-in-days 1
    text: |
      Many pipelines run scripts under `bash -e`, which stops at the first command that ends with
      anything but 0. Press **Change the retention by hand**, so that the plan has something to
      find, and run your script that way:

      ```sh run
      bash -e nightly.sh; echo "exit code: $?"
      ```

      Unless you saw this coming, there is no `RESULT`: the shell took the 2 for a failure. It
      spares a command that has `||` after it, so this is how to catch a code:

      ```sh
      code=0
      some-command || code=$?
      ```

      Make your script work under `bash -e`. Also make it save the plan's text in `plan.log`, for
      whoever reviews it in the morning.

      > [!WARNING] A pipe hides the code
      > After `some-command | tee some.log`, `$?` is the code of `tee`, which is 0. Put
      > `set -o pipefail` above it, or write the file with `>`.
    hints:
      - |
        Set `code=0` first. Then add `|| code=$?` to the plan's line, and delete the old `code=$?`.
      - |
        The plan's line can end with `-detailed-exitcode > plan.log || code=$?`.
    success: The script outlives a 2, and keeps the plan for the morning.
    points: 0
    checks:
      - script:
          run: bash -e nightly.sh
          files: &unchanged
            trial_override.tf: |
              resource "aws_cloudwatch_log_group" "app" {
                lifecycle {
                  ignore_changes = all
                }
              }
          stdout: *clean
        message: *if_clean
      - script:
          run: rm -f plan.log; bash -e nightly.sh && grep -q trial plan.log
          files: *changed
          stdout: *review
        message: "With changes, and under `bash -e`, the script should save the plan in `plan.log`, print `RESULT: review` and exit with 0. Catch the code with `||`, and don't let a pipe hide it."
      - script:
          run: bash -e nightly.sh
          files: *broken
          exit_code: 1
          stdout: *failed
        message: *if_broken
    solution:
      files: &strict
        nightly.sh: |
          #!/bin/bash
          set -o pipefail

          code=0
          terraform plan -input=false -no-color -detailed-exitcode | tee plan.log || code=$?

          case $code in
            0) echo "RESULT: clean" ;;
            2) echo "RESULT: review" ;;
            *) echo "RESULT: broken"; exit 1 ;;
          esac
    mistakes:
      - name: reads the exit code of tee
        files: *strict
        run: sed -i /pipefail/d nightly.sh
        says: pipe
      - name: forgets to start the code at 0
        files: *strict
        run: sed -i /^code=0/d nightly.sh
        says: With no changes

  - id: notify
    title: Call a person on 2
    actions: [*by_hand]
    text: |
      Nobody reads the log of a green job. When there are changes, and only then, the script should
      tell the team. This command sends a message to their topic. Put it in the right branch:

      ```sh
      aws sns publish --topic-arn arn:aws:sns:us-east-1:000000000000:alerts \
        --message "The nightly plan has changes. Please read plan.log."
      ```

      Press **Change the retention by hand**, if you have not yet, and run the job:

      ```sh run
      bash -e nightly.sh; echo "exit code: $?"
      ```

      Find `Publish` in **Cloud calls**. Then be the person who was called:

      ```sh run
      cat plan.log
      ```

      > [!DETAILS] Why not apply on 2?
      > A 2 does not say what would change. A new output and a destroyed database get the same
      > code. And the change by hand may be somebody's emergency repair, which an apply would undo.
    hints:
      - |
        The message belongs beside `echo "RESULT: review"`, before that branch's `;;`.
      - |
        If the script prints `RESULT: clean`, it has nothing to report. Press the button, and run
        it again.
    success: The job is quiet when all is well, calls a person when there are changes, and fails when it can't tell.
    checks:
      - script:
          run: &spied 'aws() { echo "aws $*" >> sent; }; export -f aws; : > sent; bash -e nightly.sh > /dev/null && cat sent'
          files: *changed
          stdout: {contains: sns publish}
        message: With changes, the script itself should run `aws sns publish`, and exit with 0.
      - script:
          run: *spied
          files: *unchanged
          stdout: {not: {contains: sns publish}}
        message: With no changes, the script should send nothing, and exit with 0. People stop reading an alert that comes every night.
      - calls:
          made: {call: sns.Publish, with: {TopicArn: "arn:aws:sns:us-east-1:000000000000:alerts"}}
        message: No message has reached the topic yet. Press "Change the retention by hand", then run the script.
    solution:
      actions: [Change the retention by hand]
      files:
        nightly.sh: |
          #!/bin/bash
          set -o pipefail

          code=0
          terraform plan -input=false -no-color -detailed-exitcode | tee plan.log || code=$?

          case $code in
            0) echo "RESULT: clean" ;;
            2)
              echo "RESULT: review"
              aws sns publish --topic-arn arn:aws:sns:us-east-1:000000000000:alerts \
                --message "The nightly plan has changes. Please read plan.log."
              ;;
            *) echo "RESULT: broken"; exit 1 ;;
          esac
      run: bash -e nightly.sh
    mistakes:
      - name: sends the message every night
        run: |
          echo 'aws sns publish --topic-arn arn:aws:sns:us-east-1:000000000000:alerts --message Changes' >> nightly.sh
          bash -e nightly.sh
        says: send nothing

recap: |
  Your job finds changes that nobody announced, and leaves the decision to a person who has
  [read the plan](article:reviewing-a-plan). To apply just what that person approves, add `-out`
  and keep the [saved plan](article:saved-plans).

  `tofu plan` has the same option, and the same three codes.

commands:
  terraform plan -detailed-exitcode: Ends with 0 for no changes, 2 for changes, 1 for an error.
  terraform plan -input=false -no-color: Asks no questions, and prints plain text.
  set -o pipefail: Makes a pipe end with the code of the last command in it that failed.

concepts:
  Exit code: The number that a command ends with. The shell keeps the latest in `$?`.
  Drift: A change that was made in the cloud, and not through the configuration. A nightly plan finds it.

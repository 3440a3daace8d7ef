format: 1
title: Lose the state, and import it back
summary: Restore a damaged state, find what a lost one leaves behind, and adopt it with import.
language: en
minutes: 25
allow: [solution, skip]

sandbox:
  services: [s3, ec2, logs]
  workdir: library

introduction: |
  One file links your code to the things that it built. If that file goes, the things stay, and
  Terraform no longer knows that they are yours.

  You look after a town library's network, and a bucket of scanned maps. In this lesson their state
  is first damaged and then lost. You get it back both times, and no map is harmed.

files:
  network.tf: |
    resource "aws_vpc" "main" {
      cidr_block = "10.20.0.0/16"

      tags = {
        Name = "library"
      }
    }
  scans.tf: |
    resource "aws_s3_bucket" "scans" {
      bucket = "library-scans"
    }

setup: |
  terraform init && terraform apply -auto-approve
  echo "The harbour, 1887" | aws s3 cp - s3://library-scans/harbour.txt

steps:
  - id: read
    title: Read the state
    text: |
      [The state](article:state) is the file `terraform.tfstate`. List the addresses in it:

      ```sh run
      terraform state list
      ```

      It is plain JSON. This picks out the part that matters most, the id beside each address:

      ```sh run
      jq -r '.resources[] | "\(.type).\(.name) = \(.instances[0].attributes.id)"' terraform.tfstate
      ```

      Now see all that is recorded of the network. Run `terraform state show` with its address, and
      compare what it prints with `network.tf`.
    hints:
      - The address is the one from `terraform state list`, not the id that starts with `vpc-`.
      - Run `terraform state show aws_vpc.main`.
    success: AWS knows your network as `{{ vpc }}`. Nothing in this folder but the state says so.
    checks:
      - ran: state show aws_vpc.main
      - state:
          resource: aws_vpc.main
          remember: {vpc: id}
      - plan: {exit_code: 0}
      - quiz:
          question: Which of these is in the state, and nowhere in your code?
          options: [The network's range of addresses, The network's id, The bucket's name]
          answer: &its_id The network's id
    solution:
      run: terraform state list && terraform state show aws_vpc.main
      answer: *its_id
    mistakes:
      - name: gives the name in place of the address
        run: terraform state show library
        answer: *its_id
        says: other arguments

  - id: backup
    title: Restore the backup
    setup: |
      printf 'resource "aws_cloudwatch_log_group" "loans" {\n  name = "/library/loans"\n}\n' >loans.tf
      terraform apply -auto-approve
      truncate -s 300 terraform.tfstate
    text: |
      A colleague has added a log of loans, in `loans.tf`, and applied it. Then the disk filled up,
      and the state file was cut short:

      ```sh run
      terraform plan
      ```

      The error speaks of a lock, but the cause is in the middle of it: `could not be parsed as JSON`.

      There is a way back. Before a command changes a local state, Terraform copies the old one aside:

      ```sh run
      ls -l terraform.tfstate*
      ```

      Copy the backup over the damaged file. Then run `terraform plan` to see how well it fits.
      **Don't apply.**
    hints:
      - "`cp` takes the file to copy first, and the file to overwrite second."
      - Run `cp terraform.tfstate.backup terraform.tfstate`, then `terraform plan`.
    success: Two of the three resources are back. A backup is always one change behind.
    checks:
      - &same_network
        state:
          resource: aws_vpc.main
          expect: {id: "{{ vpc }}"}
        message: >-
          Copy `terraform.tfstate.backup` to `terraform.tfstate`. If the backup is spoilt too,
          press **Restart this step**.
      - any:
          - ran: plan
          - ran: {command: apply, error: true}
      - quiz:
          question: Why does the plan want to create the log group?
          options:
            - The log group was deleted when the disk filled up
            - The backup is from before the log group was created
            - A backup holds only networks and buckets
          answer: &older The backup is from before the log group was created
    solution:
      run: cp terraform.tfstate.backup terraform.tfstate && terraform plan
      answer: *older
    mistakes:
      - name: copies the wrong way
        run: cp terraform.tfstate terraform.tfstate.backup; terraform plan
        answer: *older
        says: Restart this step

  - id: import
    title: Import with a command
    text: |
      The log group is in the code and in the cloud, but not in the state. An apply would try to
      create it, and AWS would refuse, as the name is taken. Deleting it first would cost the
      library its record of loans.

      An **import** adds the missing link. It takes an address from your code, and the id of a real
      object:

      ```sh
      terraform import ADDRESS ID
      ```

      What serves as the id depends on the type, and the provider's documentation says which. For a
      log group it is the name. Import this one, then confirm that there are `No changes`:

      ```sh run
      terraform plan
      ```
    hints:
      - Both parts are in `loans.tf`. The address is the type and the label, joined by a dot.
      - Run `terraform import aws_cloudwatch_log_group.loans /library/loans`.
    success: The state is whole again, and nothing in the cloud was changed.
    checks:
      - calls: {not_made: logs.DeleteLogGroup}
        message: The loans went with the old log group. Press **Restart this step**, and import it.
      - state:
          resource: aws_cloudwatch_log_group.loans
          expect: {name: /library/loans}
        message: An apply can't adopt what already exists. Use `terraform import`.
      - cloud:
          call: logs.DescribeLogGroups
          expect: {"logGroups[].logGroupName": {contains: /library/loans}}
      - plan: {exit_code: 0}
    solution: terraform import aws_cloudwatch_log_group.loans /library/loans && terraform plan
    mistakes:
      - name: applies
        run: terraform apply -auto-approve
        says: can't adopt
      - name: deletes the log group to make room
        run: aws logs delete-log-group --log-group-name /library/loans && terraform apply -auto-approve
        says: loans went

  - id: orphans
    title: Lose it all
    setup: rm -f terraform.tfstate terraform.tfstate.*backup
    text: |
      Your laptop has died. The code was in Git, so you have it back. The state and its backup were
      not. What would a destroy do now? Here it is safe to try:

      ```sh run
      terraform destroy
      ```

      It reports success, with `0 destroyed`. Yet everything is still there, and still on the bill.
      Resources that no state lists are called **orphans**.

      ```sh run
      aws s3 ls; aws ec2 describe-vpcs --filters Name=tag:Name,Values=library --query 'Vpcs[].VpcId'
      ```

      Now make the mistake that many people make next. The plan has `3 to add`. Predict how many of
      them will succeed, and answer `yes`:

      ```sh run
      terraform apply
      ```

      Read the errors, then list the networks again:

      ```sh run
      aws ec2 describe-vpcs --filters Name=tag:Name,Values=library --query 'Vpcs[].VpcId'
      ```
    hints:
      - Run the destroy, and then the apply. The apply is meant to end with two errors.
      - Which resource had no error? Who chooses its id, you or AWS?
    success: Where names must be unique you get an error. Where they need not be, you get a twin and no warning.
    checks:
      - ran: destroy
      - calls: {made: ec2.CreateVpc}
        message: >-
          A plan does not show what AWS will refuse. Run the apply, and answer `yes`. If you have
          imported the network already, press **Restart this step** first.
      - cloud:
          call: ec2.DescribeVpcs
          expect: {"Vpcs[].VpcId": {contains: "{{ vpc }}"}}
      - quiz:
          question: What did the apply do about the network?
          options:
            - It found the old one by its tag, and adopted it
            - It failed, as the network exists
            - It created a second one
          answer: &twin It created a second one
    solution:
      run: terraform destroy -auto-approve; terraform apply -auto-approve
      answer: *twin
    mistakes:
      - name: only plans
        run: terraform destroy -auto-approve; terraform plan
        answer: *twin
        says: Run the apply

  - id: blocks
    title: Import with blocks
    text: |
      First get rid of the twin. It is the only thing that the new state lists, so a destroy takes
      just that. Check that the plan has `1 to destroy`, and that the id is not `{{ vpc }}`:

      ```sh run
      terraform destroy
      ```

      Now adopt the three orphans. The `import` command writes the state at once, with no preview.
      An `import` **block** goes through a plan like any other change. Here is the first:

      ```hcl file=imports.tf
      import {
        to = aws_s3_bucket.scans
        id = "library-scans"
      }
      ```

      Add blocks for the log group and for the old network. Plan until you see this line, then apply:

      ```plan
      Plan: 3 to import, 0 to add, 0 to change, 0 to destroy.
      ```

      > [!DETAILS] What if the code is lost too?
      > Write only the `import` blocks, and run `terraform plan -generate-config-out=found.tf`.
      > Terraform drafts a `resource` block for each. Expect to tidy them up.
    hints:
      - Whatever the plan still wants to add has no `import` block yet.
      - |
        The id of `aws_vpc.main` is `{{ vpc }}`, and that of `aws_cloudwatch_log_group.loans` is
        `/library/loans`.
      - |
        An `import` block does nothing if its address is in the state already. If the twin is still
        there, remove it with `terraform destroy -target=aws_vpc.main`, and apply again.
    success: All three are yours again, and the network is the original `{{ vpc }}`.
    checks:
      - calls:
          not_made:
            - s3.DeleteBucket
            - logs.DeleteLogGroup
            - {call: ec2.DeleteVpc, with: {VpcId: "{{ vpc }}"}}
        message: That destroyed one of the originals. Press **Restart this step**.
      - cloud:
          call: ec2.DescribeVpcs
          with: {Filters: [{Name: "tag:Name", Values: [library]}]}
          expect: {"Vpcs[].VpcId": ["{{ vpc }}"]}
        message: >-
          There is still a twin, and an `import` block does nothing while the twin holds its
          address. Remove it with `terraform destroy -target=aws_vpc.main`, then import `{{ vpc }}`.
      - config: {expect: {import: {exists: true}}}
        message: Use `import` blocks this time, and keep them until this step is passed.
      - state:
          resource: aws_vpc.main
          expect: {id: "{{ vpc }}"}
        message: An `import` block takes effect when you apply it.
      - plan: {exit_code: 0}
    solution:
      files: &imports
        imports.tf: |
          import {
            to = aws_s3_bucket.scans
            id = "library-scans"
          }

          import {
            to = aws_cloudwatch_log_group.loans
            id = "/library/loans"
          }

          import {
            to = aws_vpc.main
            id = "{{ vpc }}"
          }
      run: terraform destroy -auto-approve && terraform apply -auto-approve
    mistakes:
      - name: imports over the twin
        files: *imports
        run: terraform apply -auto-approve
        says: still a twin
      - name: imports first, and destroys afterwards
        files: *imports
        run: terraform apply -auto-approve; terraform destroy -auto-approve
        says: one of the originals

  - id: forget
    title: Let go on purpose
    text: |
      The county archive is taking over the scans, and will import the bucket into its own state.
      Two states must never manage one object, so yours has to forget it **without destroying it**.

      The `import` blocks have done their work. Delete them:

      ```sh run
      rm -f imports.tf
      ```

      The opposite of an import is this:

      ```sh
      terraform state rm ADDRESS
      ```

      Use it on the bucket, then plan. One more change is needed before the plan says `No changes`.
      When it does, check on the map:

      ```sh run
      aws s3 cp s3://library-scans/harbour.txt -
      ```

      > [!TIP] There is a block for this too
      > A [`removed` block](article:import-and-move) does the same through a plan. Either way passes.
    hints:
      - After `terraform state rm aws_s3_bucket.scans`, the plan wants to create the bucket. What still asks for it?
      - Delete `scans.tf` as well. If you only deleted the file, the plan would destroy the bucket.
    success: The bucket and its map are untouched, and they are no longer yours to manage.
    checks:
      - cloud:
          call: s3.HeadObject
          with: {Bucket: library-scans, Key: harbour.txt}
        message: The map is gone. Press **Restart this step**, and change only the state and the code.
      - state: {resource: aws_s3_bucket.scans, absent: true}
        message: Deleting the block alone asks Terraform to destroy the bucket. Take it out of the state.
      - state: {resource: "*", count: 2}
        message: The network and the log group stay yours. Only the bucket leaves the state.
      - plan: {exit_code: 0}
        message: Nothing in the code may ask for the bucket any more.
    solution: rm -f imports.tf && terraform state rm aws_s3_bucket.scans && rm scans.tf
    alternatives:
      - name: uses a removed block
        files:
          scans.tf: |
            removed {
              from = aws_s3_bucket.scans

              lifecycle {
                destroy = false
              }
            }
        run: rm imports.tf && terraform apply -auto-approve
    mistakes:
      - name: leaves the block in the code
        run: rm imports.tf && terraform state rm aws_s3_bucket.scans
        says: would be created
      - name: only deletes the block
        run: rm imports.tf scans.tf
        says: asks Terraform to destroy

recap: |
  A lost state destroys nothing, but Terraform can then neither change nor destroy what it built.
  Don't apply. Restore the newest copy that you have, and [import](article:import-and-move) the rest
  until the plan is clean.

  Three resources took a few minutes, and three hundred would take days. That is why teams keep the
  state off their laptops, as you will in the last lesson of this track.

commands:
  terraform state list: Lists the addresses in the state.
  terraform state show ADDRESS: Shows what the state records of one resource.
  terraform import ADDRESS ID: Links an existing object to an address, at once.
  terraform state rm ADDRESS: Forgets a resource, and leaves it in the cloud.

concepts:
  Backup: "`terraform.tfstate.backup`, the local state as it was before its last change."
  Orphan: A resource that Terraform created, and that no state lists any more.
  import block: An import that is written in code, shown in a plan, and done by an apply.

format: 1
title: Versions and the lock file
summary: Keep a whole team on one provider version, commit the right files, and upgrade on purpose.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  providers: [aws 5, aws 6]
  services: [ec2]
  workdir: bakery

introduction: |
  Code that worked in spring can fail in autumn without anyone touching it, because a newer provider
  came out. Two things prevent that: a **constraint**, which you write, and a **lock file**, which
  Terraform writes.

  This sandbox offers two releases of the AWS provider, 5.100.0 and 6.46.0. The bakery's code was
  written for version 5.

files:
  versions.tf: |
    terraform {
      required_providers {
        aws = {
          source = "hashicorp/aws"
        }
      }
    }
  main.tf: |
    # The shop's public IP address. A new one would be a different address.
    resource "aws_eip" "shop" {
      vpc = true

      tags = {
        Name = "shop"
      }
    }
setup: git init -q

steps:
  - id: constrain
    title: Keep version 6 out
    text: |
      The first `init` takes the **newest** release that your constraint allows. `versions.tf` has no
      constraint, so that would be 6.46.0.

      | `version =` | Allows |
      |---|---|
      | `"4.2.1"` | Only that release |
      | `">= 4.2"` | That, and all that will ever follow |
      | `"~> 4.2"` | 4.2 and later, below 5.0 |
      | `"~> 4.2.1"` | 4.2.1 and later, below 4.3 |

      With `~>`, only the last number that you wrote may grow. **Add a `version`** under `source` that
      allows any 5.x and no 6.x. Then install the provider, and create the address:

      ```sh run
      terraform init && terraform apply
      ```

      Terraform warns that `vpc` is deprecated. Leave it for now: you will see where that leads. The
      warning about "incomplete lock file information" is normal here, as this sandbox installs from a
      folder.
    hints:
      - Which row of the table lets the second number grow, but not the first?
      - Write `version = "~> 5.0"`. If `init` has already chosen 6.46.0, run `terraform init -upgrade` to make it choose again.
    success: Version 5.100.0 is installed, and the shop has the address `{{ ip }}`.
    checks:
      - config:
          expect:
            terraform.required_providers.aws.version: {exists: true}
      - file:
          path: .terraform.lock.hcl
          content: &five {matches: 'version += "5\.100\.0"'}
        message: >-
          `init` must choose 5.100.0. If it has chosen 6.46.0, tighten the constraint and run
          `terraform init -upgrade`.
      - state:
          resource: aws_eip.shop
          remember: {ip: public_ip}
      - &address
        cloud:
          call: ec2.DescribeAddresses
          expect:
            Addresses[].PublicIp: {contains: "{{ ip }}"}
      - quiz:
          question: Which of these would `~> 5.40.0` allow?
          options: ["5.39.0", "5.40.7", "5.41.0", "6.0.0"]
          answer: "5.40.7"
    solution:
      run: |
        sed -i '/source/a version = "~> 5.0"' versions.tf && terraform fmt
        terraform init && terraform apply -auto-approve
      answer: "5.40.7"
    mistakes:
      - name: sets only a lower bound
        run: sed -i '/source/a version = ">= 5.0"' versions.tf; terraform init
        answer: "5.40.7"
        says: tighten the constraint

  - id: commit
    title: Commit the right files
    text: |
      The folder is a Git repository, with nothing in it yet. See what there is, and read the
      [lock file](article:lock-file):

      ```sh run
      git status --short; cat .terraform.lock.hcl
      ```

      | Name | What it holds |
      |---|---|
      | `*.tf` | Your code |
      | `.terraform.lock.hcl` | The exact version that `init` chose, and its checksums |
      | `.terraform/` | The provider itself: normally hundreds of megabytes, for one operating system |
      | `terraform.tfstate`, and later its `.backup` | Every attribute of every resource, passwords included |

      Two of these belong in Git. **Create `.gitignore`** in the editor, with a line for each of the
      other two. In that file `*` stands for any text. Look at `git status` again, and commit:

      ```sh run
      git add . && git commit -m "Give the shop an address"
      ```
    hints:
      - A colleague needs your code and your choice of version. They can download the provider, and must not find secrets.
      - Write the lines `.terraform/` and `*.tfstate*`. Beware of `.terraform*`, which also hides the lock file.
      - If you have committed too much, run `git rm -r --cached .terraform terraform.tfstate` and commit again.
    success: The code and the lock file are in Git. The provider and the state are not.
    checks:
      - &committed
        git:
          committed: [main.tf, versions.tf, .terraform.lock.hcl]
          ignored: [.terraform, terraform.tfstate, terraform.tfstate.backup]
      - quiz:
          question: A colleague's clone has no `.terraform` folder. How do they get one?
          options: [They copy yours, They run init, They run apply]
          answer: They run init
    solution:
      run: |
        printf '%s\n' '.terraform/' '*.tfstate*' > .gitignore
        git add . && git commit -m "Give the shop an address"
      answer: They run init
    mistakes:
      - name: ignores the lock file too
        run: printf '%s\n' '.terraform*' '*.tfstate*' > .gitignore; git add . && git commit -m work
        answer: They run init
        says: Git ignores `.terraform.lock.hcl`
      - name: commits everything
        run: git add . && git commit -m work
        answer: They run init
        says: git rm -r --cached terraform.tfstate

  - id: clone
    title: Be your own colleague
    text: |
      Suppose that someone loosens the constraint. **Change it to `">= 5.0"`** in `versions.tf`, which
      allows 6.46.0 too, and commit:

      ```sh run
      git commit -am "Allow newer providers"
      ```

      Now a colleague clones the repository, and runs `init` for the first time. Predict which version
      they get, then try it:

      ```sh run
      rm -rf ~/colleague && git clone . ~/colleague && terraform -chdir=$HOME/colleague init
      ```

      Read the lines under `Initializing provider plugins`.
    hints:
      - A clone gets only what is committed. Edit, commit, and then clone.
      - Look for the line that starts with `Reusing previous version`. Where does it say that came from?
    success: The constraint says what is allowed. The lock file says what is used.
    checks:
      - config:
          dir: ../colleague
          expect:
            terraform.required_providers.aws.version: {matches: '^\s*>=\s*5(\.0){0,2}\s*$'}
        message: The clone must have the constraint `>= 5.0`. Edit `versions.tf`, commit, and clone again.
      - ran: {command: init, dir: ../colleague}
      - file: {path: ../colleague/.terraform.lock.hcl, content: *five}
      - quiz:
          question: Which version did the colleague get, and why?
          options:
            - 6.46.0, the newest that is allowed
            - 5.100.0, the oldest that is allowed
            - 5.100.0, the one in the lock file
          answer: &locked 5.100.0, the one in the lock file
    solution:
      run: |
        sed -i -E 's/(version *= *).*/\1">= 5.0"/' versions.tf
        git commit -am "Allow newer providers"
        git clone . ~/colleague && terraform -chdir=$HOME/colleague init
      answer: *locked
    mistakes:
      - name: clones before committing
        run: |
          sed -i 's/~> 5.0/>= 5.0/' versions.tf
          git clone . ~/colleague && terraform -chdir=$HOME/colleague init
        answer: *locked
        says: commit, and clone again

  - id: checksum
    title: Catch a swapped provider
    setup: |
      for folder in .terraform/providers/*/hashicorp/aws/*/linux_amd64; do
        rm -rf "$folder" && mkdir -p "$folder"
        printf '#!/bin/sh\necho "This is not the AWS provider."\n' > "$folder/terraform-provider-aws"
        chmod +x "$folder/terraform-provider-aws"
      done
    text: |
      A provider runs on your machine, with your credentials. While you were reading, the one in
      `.terraform` was swapped for another program. Will Terraform run it?

      ```sh run
      terraform plan
      ```

      The program does not match the `hashes` in the lock file, so Terraform refuses. Deleting
      either `.terraform` or the lock file would end the mismatch. **Delete the one that you can't
      trust**, then:

      ```sh run
      terraform init && terraform plan
      ```
    hints:
      - One of the two is in Git, where a change would show. The other is only a download.
      - Run `rm -rf .terraform`. If you have deleted the lock file, `git restore .terraform.lock.hcl` brings it back.
    success: The provider was installed afresh, and it matches the checksum that you committed.
    checks:
      - file: {path: .terraform.lock.hcl, content: *five}
        message: >-
          Without the lock file, `init` takes the newest release and trusts whatever it finds. Run
          `git restore .terraform.lock.hcl`, and delete `.terraform` instead.
      - plan: {exit_code: 0}
      - calls: ec2.DescribeAddresses
        message: Once the provider is installed again, run `terraform plan` to see it work.
    solution: rm -rf .terraform && terraform init && terraform plan
    mistakes:
      - name: deletes the lock file
        run: rm .terraform.lock.hcl; terraform init
        says: git restore

  - id: upgrade
    title: Upgrade on purpose
    text: |
      It is time for version 6. **Change the constraint to `"~> 6.0"`**, and try the usual command:

      ```sh run
      terraform init
      ```

      The constraint and the lock file now disagree, and Terraform won't settle that by itself. The
      error names the option that lets it choose again. **Run `init` with that option**, and see what
      it did to the lock file:

      ```sh run
      git --no-pager diff .terraform.lock.hcl
      ```

      A new first number means that old code may break. Does yours?

      ```sh run
      terraform validate
      ```
    hints:
      - Read the error to its end. Don't delete the lock file, which is your record of the versions that you are leaving.
      - Run `terraform init -upgrade`.
    success: You are on 6.46.0. The code broke at a moment that you chose, not in the middle of a colleague's urgent fix.
    checks:
      - file: &six
          path: .terraform.lock.hcl
          content: {matches: 'version += "6\.46\.0"'}
        message: The lock file moves to version 6 only when you run `terraform init -upgrade`.
      - config:
          expect:
            terraform.required_providers.aws.version: {matches: '~>\s*6|<\s*7|^[=\s]*6'}
        message: Write the constraint `~> 6.0`, so that version 7 can't come in unasked.
      - ran: init -upgrade
      - quiz:
          question: Which argument does version 6 no longer accept? Type its name.
          answer: vpc
    solution:
      run: sed -i -E 's/(version *= *).*/\1"~> 6.0"/' versions.tf && terraform init -upgrade
      answer: vpc
    mistakes:
      - name: runs a plain init
        run: sed -i 's/>= 5.0/~> 6.0/' versions.tf; terraform init
        answer: vpc
        says: -upgrade

  - id: finish
    title: Mend the code, and share the upgrade
    text: |
      Version 5 warned you, and named what takes the place of `vpc = true`: the argument `domain`, with
      the value `"vpc"`. **Make that change** in `main.tf`.

      An upgrade is finished when the plan is empty, for then the new provider sees the same
      infrastructure as the old one:

      ```sh run
      terraform plan
      ```

      Then **commit** the code, the constraint and the lock file together. With any one of them
      missing, your colleague's next `init` or plan would fail.
    hints:
      - Replace the line `vpc = true` with `domain = "vpc"`.
      - "`git status` lists three changed files. `git commit -am \"Upgrade the AWS provider\"` takes them all."
    success: The team is on version 6, and the shop still has `{{ ip }}`.
    checks:
      - file: *six
      - config:
          expect:
            resource.aws_eip.shop.domain: {exists: true}
      - plan: {exit_code: 0}
      - *committed
      - ran: plan
      - *address
    solution: |
      sed -i 's/vpc = true/domain = "vpc"/' main.tf
      terraform plan && git commit -am "Upgrade the AWS provider"
    mistakes:
      - name: leaves the lock file out of the commit
        run: sed -i 's/vpc = true/domain = "vpc"/' main.tf; git commit -m upgrade main.tf versions.tf
        says: "`.terraform.lock.hcl` has changed"

recap: |
  A constraint sets the limits, and the [lock file](article:lock-file) holds the choice within them.
  Commit both. To upgrade, change the constraint, run `init -upgrade`, get to an empty plan, and
  commit it all at once.

commands:
  terraform init: Installs the versions in the lock file, and checks their hashes.
  terraform init -upgrade: Chooses the newest allowed versions, and rewrites the lock file.

concepts:
  Version constraint: The releases that the code accepts. With `~>`, only the last number may grow.
  Lock file: "`.terraform.lock.hcl`: exact versions and checksums. It belongs in Git."
  What stays out of Git: The `.terraform` folder and the state.

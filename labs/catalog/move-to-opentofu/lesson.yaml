format: 1
title: Move from Terraform to OpenTofu
summary: Hand a live project to OpenTofu without touching a resource, and find where the way back ends.
language: en
minutes: 15
allow: [solution, skip]

sandbox:
  engine: [terraform, opentofu]
  services: [ssm]
  workdir: bakery

introduction: |
  OpenTofu is an open-source fork of Terraform. It reads the same files, runs the same providers and
  has [nearly the same commands](article:terraform-and-opentofu), under the name `tofu`.

  The bakery wants to switch, because OpenTofu can encrypt the state. Its resources are live, so none
  may be rebuilt on the way. Both programs are installed here.

files:
  main.tf: |
    terraform {
      required_providers {
        aws = {
          source  = "hashicorp/aws"
          version = "~> 5.0"
        }
      }
    }

    resource "aws_ssm_parameter" "hours" {
      name           = "/bakery/hours"
      type           = "String"
      insecure_value = "7-15"
    }

    variable "till_code" {
      type      = string
      sensitive = true
    }

    resource "aws_ssm_parameter" "till" {
      name  = "/bakery/till-code"
      type  = "SecureString"
      value = var.till_code
    }
  secret.auto.tfvars: |
    # This file stays out of Git.
    till_code = "crumbs-4711"
setup: |
  terraform init && terraform apply -auto-approve
  sed -i s/7-15/7-18/ main.tf

steps:
  - id: baseline
    title: Start from an empty plan
    text: |
      If OpenTofu's first plan shows a change, you want to know that the move caused it. So make sure
      that Terraform has nothing left to do:

      ```sh run
      terraform plan
      ```

      It has: someone changed the opening hours, and never applied. The new hours are right, so **apply
      them**.

      Then keep a copy of the state, the one file that you can't write again:

      ```sh run
      cp terraform.tfstate before-tofu.tfstate
      ```

      In a real project you would also do all this on a branch, and ask the team not to apply meanwhile.
    hints:
      - Run `terraform apply`, and answer `yes`.
      - The order matters. If you copied the state before the apply, copy it again.
    success: Files, state and cloud agree, and you have a copy of the state.
    checks:
      - state:
          resource: aws_ssm_parameter.hours
          expect: {insecure_value: 7-18}
      - &hours
        cloud:
          call: ssm.GetParameter
          with: {Name: /bakery/hours}
          expect: {Parameter.Value: 7-18}
      - file:
          path: before-tofu.tfstate
          content: {contains: '"7-18"'}
        message: Copy the state after the apply. An earlier copy is already out of date.
    solution: terraform apply -auto-approve && cp terraform.tfstate before-tofu.tfstate
    mistakes:
      - name: copies the state first
        run: cp terraform.tfstate before-tofu.tfstate; terraform apply -auto-approve
        says: out of date

  - id: switch
    title: Let OpenTofu plan
    text: |
      Change nothing, and try the other program:

      ```sh run
      tofu plan
      ```

      It finds no provider of its own. To Terraform, `hashicorp/aws` is short for
      `registry.terraform.io/hashicorp/aws`, and OpenTofu has another registry. Put Terraform's downloads
      aside:

      ```sh run
      mv .terraform .terraform.bak
      ```

      Now **initialise the folder with `tofu`**, and **plan again**. Leave out the `-upgrade` that the
      error suggests: it could also change the provider's version, and one change at a time is enough.

      Afterwards, see what the lock file says:

      ```sh run
      grep -A1 '^provider' .terraform.lock.hcl
      ```
    hints:
      - Each command that you know has the same name in OpenTofu.
      - Run `tofu init`, then `tofu plan`. It should say `No changes`.
    success: OpenTofu has read Terraform's state, and finds nothing to do. If it had found something, this would be the place to stop.
    checks:
      - &tofu_installed
        file:
          path: .terraform.lock.hcl
          content: {contains: registry.opentofu.org/hashicorp/aws}
        message: OpenTofu has not installed its provider. Run `tofu init`.
      - plan: {exit_code: 0}
      - ran: plan
      - calls: ssm.GetParameter
    solution: mv .terraform .terraform.bak; tofu init && tofu plan
    mistakes:
      - name: plans without init
        run: tofu plan
        says: tofu init

  - id: apply
    title: Make a small change with OpenTofu
    text: |
      So far OpenTofu has only read the state. Let its first write be something small:

      ```hcl file=phone.tf
      resource "aws_ssm_parameter" "phone" {
        name           = "/bakery/phone"
        type           = "String"
        insecure_value = "555-0142"
      }
      ```

      **Apply it with OpenTofu.** The plan has the [symbols](article:plan-symbols) that you know. Then
      compare who wrote each state, and with whose provider:

      ```sh run
      grep -oE '"terraform_version": ?"[^"]*"|registry[a-z.]*' before-tofu.tfstate terraform.tfstate
      ```
    hints:
      - Your fingers will type `terraform`. The command is `tofu apply`.
      - If you ran `terraform init` again, run `tofu init` before you apply.
    success: The move is done. The state is OpenTofu's now, though its format and its file name are the same.
    checks:
      - state: aws_ssm_parameter.phone
      - &phone
        cloud:
          call: ssm.GetParameter
          with: {Name: /bakery/phone}
      - file:
          path: terraform.tfstate
          content: {contains: registry.opentofu.org}
        message: The state was last written by Terraform. Run `tofu init`, then `tofu apply`.
    solution:
      files: &phone_file
        phone.tf: |
          resource "aws_ssm_parameter" "phone" {
            name           = "/bakery/phone"
            type           = "String"
            insecure_value = "555-0142"
          }
      run: tofu apply -auto-approve
    mistakes:
      - name: goes back to Terraform out of habit
        files: *phone_file
        run: terraform init && terraform apply -auto-approve
        says: last written by

  - id: back
    title: Rehearse the way back
    text: |
      Could you still return? There are two states to return with: the current one, and your copy.
      Predict which of them Terraform will be content with. Both plans only read.

      ```sh run
      terraform init && terraform plan
      ```

      ```sh run
      terraform plan -state=before-tofu.tfstate
      ```

      Now **choose**: leave the right one as `terraform.tfstate`, and finish with a plain
      `terraform plan` that has no changes.
    hints:
      - Which of the two knows of the phone number?
      - Keep the current state. If you have copied the old one over it, press **Restart this step**.
    success: Terraform reads what OpenTofu wrote. A copy of the state is good only until the next apply.
    checks:
      - state: aws_ssm_parameter.phone
        message: The copy is from before the phone number, so it has lost track of that. Press "Restart this step" to get the current state back.
      - file:
          path: .terraform.lock.hcl
          content: {contains: registry.terraform.io/hashicorp/aws}
        message: Terraform needs its own provider again. Run `terraform init`.
      - ran: plan
      - quiz:
          question: What would Terraform do with the old copy?
          options:
            - Nothing, as no resource has changed
            - Try to create the phone parameter, which already exists
            - Destroy the phone parameter
          answer: &again Try to create the phone parameter, which already exists
    solution:
      run: terraform init && terraform plan
      answer: *again
    mistakes:
      - name: restores the old copy
        run: cp before-tofu.tfstate terraform.tfstate; terraform init
        answer: *again
        says: lost track

  - id: encrypt
    title: Encrypt the state
    text: |
      The secret code of the shop's till lies in the state as plain text. Here is the feature that the
      bakery came for, in a `.tofu` file, which only OpenTofu reads:

      ```hcl file=encryption.tofu
      variable "passphrase" {
        type      = string
        sensitive = true
      }

      terraform {
        encryption {
          key_provider "pbkdf2" "main" {
            passphrase = var.passphrase
          }
          method "aes_gcm" "main" {
            keys = key_provider.pbkdf2.main
          }
          method "unencrypted" "old" {}

          state {
            method = method.aes_gcm.main
            fallback {
              method = method.unencrypted.old
            }
          }
        }
      }
      ```

      `fallback` lets OpenTofu read the plain state one last time. An apply then writes it encrypted:

      ```sh run
      export TF_VAR_passphrase=seven-seeded-sourdough; tofu init && tofu apply
      ```

      Terraform should now fail to read the state. Try it, and see which copies still hold the till's code:

      ```sh run
      terraform state list; grep -l crumbs *.tfstate*
      ```

      Finish the job. **Delete the `fallback` block**, so that a plain state is refused from now on. The
      line `method "unencrypted"`, which OpenTofu warns of, can go with it. Then **delete each copy of
      the state** that `grep` has listed, with `rm`.

      > [!WARNING]
      > Lose the passphrase, and you have lost the state.
    hints:
      - Apply before you delete `fallback`, or OpenTofu can't read the plain state in order to encrypt it.
      - Encryption does not reach the copy that you made in the first step. Delete each file that `grep` lists.
    success: The state is encrypted, and no resource was touched. Terraform can't follow you here, unless OpenTofu first decrypts it again.
    checks:
      - file:
          path: terraform.tfstate
          content: &encrypted {contains: '"encrypted_data"'}
        message: The state is still plain text. Run `tofu apply` while the `fallback` block is there.
      - config:
          expect:
            terraform.encryption.state.fallback: {exists: false}
            terraform.encryption.state.method: {exists: true}
        message: Delete the `fallback` block, but keep the `state` block around it, with its own `method`.
      - all:
          - file: {path: before-tofu.tfstate, absent: true}
          - any:
              - file: {path: terraform.tfstate.backup, absent: true}
              - file: {path: terraform.tfstate.backup, content: *encrypted}
        message: A copy of the state still holds the till's code as plain text. Delete it.
      - *phone
    solution:
      files: &encryption
        encryption.tofu: |
          variable "passphrase" {
            type      = string
            sensitive = true
          }

          terraform {
            encryption {
              key_provider "pbkdf2" "main" {
                passphrase = var.passphrase
              }
              method "aes_gcm" "main" {
                keys = key_provider.pbkdf2.main
              }
              method "unencrypted" "old" {}

              state {
                method = method.aes_gcm.main
                fallback {
                  method = method.unencrypted.old
                }
              }
            }
          }
      run: |
        export TF_VAR_passphrase=seven-seeded-sourdough
        tofu init && tofu apply -auto-approve
        sed -i '/fallback {/,/}/d' encryption.tofu
        rm -f before-tofu.tfstate terraform.tfstate.backup
    mistakes:
      - name: leaves the plain copies
        files: *encryption
        run: |
          export TF_VAR_passphrase=seven-seeded-sourdough
          tofu init && tofu apply -auto-approve
          sed -i '/fallback {/,/}/d' encryption.tofu
        says: still holds the till's code
      - name: deletes the fallback too soon
        files: *encryption
        run: |
          export TF_VAR_passphrase=seven-seeded-sourdough
          sed -i '/fallback {/,/}/d' encryption.tofu
          tofu init && tofu apply -auto-approve
        says: still plain text

recap: |
  The move was an empty plan, a copy of the state, `tofu init`, and another empty plan. The way back
  stayed open until you used a feature that [only one of the two](article:terraform-and-opentofu) has.

commands:
  tofu init: Installs providers from OpenTofu's registry, and rewrites the lock file.
  tofu plan: After a move, it must show no changes.
  tofu apply: Makes the changes, and writes the state as OpenTofu's.

concepts:
  Fork: OpenTofu began as a copy of Terraform's code. The two now grow apart in their newer features.
  State encryption: A feature of OpenTofu. Terraform can't read such a state.

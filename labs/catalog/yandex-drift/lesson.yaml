format: 1
title: A VM changed by hand
summary: Find what others did to your machine, and decide each time whether the code or the cloud is right.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  yandex: true
  workdir: library

introduction: |
  You look after the library's catalogue by day. At night a colleague does, with the `yc` command
  and without Terraform. Each morning this week, the machine differs from your code. That is
  **drift**, and `terraform apply` is only sometimes the cure.

  This Yandex Cloud is a simulator, as are its provider and `yc`. No machine boots.

files:
  versions.tf: |
    terraform {
      required_version = ">= 1.9"

      required_providers {
        yandex = {
          source  = "yandex-cloud/yandex" # here, a simulator answers to this name
          version = "~> 0.140.0"
        }
      }
    }
  main.tf: |
    resource "yandex_vpc_network" "main" {
      name = "library"
    }

    resource "yandex_vpc_subnet" "main" {
      name           = "library"
      zone           = "ru-central1-a"
      network_id     = yandex_vpc_network.main.id
      v4_cidr_blocks = ["10.10.0.0/24"]
    }

    resource "yandex_compute_instance" "web" {
      name        = "catalogue"
      zone        = "ru-central1-a"
      platform_id = "standard-v3"
      labels      = { env = "prod" }

      allow_stopping_for_update = true

      resources {
        cores  = 2
        memory = 2
      }

      boot_disk {
        initialize_params {
          name     = "catalogue-boot"
          image_id = "fd8simubuntu2404b002"
          size     = 15
        }
      }

      network_interface {
        subnet_id = yandex_vpc_subnet.main.id
        nat       = true
      }
    }

setup: |
  terraform init && terraform apply -auto-approve
  yc compute instance add-labels catalogue --labels debug=on

steps:
  - id: undo
    title: "Monday: a stray label"
    text: |
      There are three accounts of this machine: your code, Terraform's state, and the cloud. Ask
      each for the labels:

      ```sh run
      grep labels main.tf
      terraform state show yandex_compute_instance.web | grep -A2 labels
      yc compute instance get catalogue | grep -A2 labels
      ```

      Code and state agree. Will the plan be empty?

      ```sh run
      terraform plan
      ```

      The label was left over from a test, and nobody needs it. Have Terraform take it off.
    hints:
      - The code is right as it is, so there is nothing to edit.
      - Run `terraform apply`, and answer `yes`.
    success: Terraform brought the cloud back to the code, which is all that an apply ever does.
    checks:
      - cloud:
          call: yandex.GetInstance
          with: {name: catalogue}
          expect: {labels: {equals: {env: prod}}}
      - ran: apply
      - quiz:
          question: How did the plan know of the label? **Cloud calls** has a clue.
          options:
            - yc wrote it into the state
            - The plan read the VM from the cloud first
            - The cloud told Terraform overnight
          answer: &read The plan read the VM from the cloud first
    solution: {run: terraform apply -auto-approve, answer: *read}
    mistakes:
      - name: only refreshes the state
        run: terraform apply -refresh-only -auto-approve
        answer: *read
        says: debug

  - id: keep
    title: "Tuesday: more memory"
    setup: |
      yc compute instance stop catalogue
      yc compute instance update catalogue --memory 6
      yc compute instance start catalogue
    text: |
      A note on your desk: "Catalogue kept running out of memory. Gave it more. Fine now."

      ```sh run
      terraform plan
      ```

      Read the arrow: the cloud's value is on the left, and your code's on the right. Yesterday's
      cure would stop the machine and bring the fault back. Terraform can't tell a repair from an
      accident.

      This time the cloud is right. Make the plan empty, and let the machine keep its memory.
    hints:
      - A change that should stay has to be written into the code.
      - Set `memory = 6` in `main.tf`, and plan again.
    success: No changes, and no restart. The next machine built from this code gets the repair too.
    checks:
      - cloud:
          call: yandex.GetInstance
          with: {name: catalogue}
          expect: {"resources[0].memory": 6}
        message: The machine needs the 6 GB that it was given. Put that in the code, and apply if it has lost them.
      - plan: {exit_code: 0}
      - &written
        config:
          expect: {resource.yandex_compute_instance.web.lifecycle.ignore_changes: {exists: false}}
        message: Write the new value into the code. `ignore_changes` only hides the difference.
    solution: sed -i 's/memory = 2/memory = 6/' main.tf && terraform plan
    mistakes:
      - name: applies out of habit
        run: terraform apply -auto-approve
        says: needs the 6 GB
      - name: refreshes the state and leaves the code
        run: terraform apply -refresh-only -auto-approve
        says: updated in place
      - name: hides the difference
        run: sed -i '/allow_stopping/a lifecycle { ignore_changes = [resources] }' main.tf
        says: only hides

  - id: disk
    title: "Wednesday: a larger disk"
    setup: yc compute disk update catalogue-boot --size 40
    text: |
      Another note: "Disk was full. Made it bigger, didn't even need a restart."

      It sounds gentler than yesterday's change. Predict the symbol, and **don't apply**:

      ```sh run
      terraform plan
      ```

      `initialize_params` says how to *make* the disk, and the provider's only way to another size
      is to make it again. To undo a harmless change, it would delete the machine and every loan
      on it. The **Plan** panel points to the line that forces this.

      Get to an empty plan, with the same machine.
    hints:
      - Look for `# forces replacement`. `yc compute disk list` shows the size too.
      - Set `size = 40` in `main.tf`, and plan again.
    success: |
      Nobody had edited the code, and yet a routine apply would have wiped the disk. Read every plan,
      even when you expect nothing.
    checks:
      - calls: {not_made: yandex.DeleteInstance}
      - &grown
        cloud:
          call: yandex.GetDisk
          with: {name: catalogue-boot}
          expect: {size: 40}
      - plan: {exit_code: 0}
      - *written
    overtaken:
      - calls: yandex.DeleteInstance
      - *grown
      - plan: {exit_code: 0}
    solution: sed -i 's/= 15$/= 40/' main.tf && terraform plan
    alternatives:
      - name: loses the disk, and then mends the code
        run: |
          terraform apply -auto-approve
          sed -i 's/= 15$/= 40/' main.tf && terraform apply -auto-approve
    mistakes:
      - name: applies the replacement
        run: terraform apply -auto-approve
        says: DeleteInstance
      - name: rounds the size up
        run: sed -i 's/= 15$/= 50/' main.tf
        says: replace

  - id: stopped
    title: "Thursday: the site is down"
    setup: yc compute instance stop catalogue
    text: |
      No note today, but readers are phoning. Ask Terraform what is wrong:

      ```sh run
      terraform plan
      ```

      Nothing, it says. Now ask only what has changed in the cloud:

      ```sh run
      terraform plan -refresh-only
      ```

      Terraform saw it both times. But `status` is an attribute that the cloud reports, and no
      argument that you can set, so the code has no opinion on it. Bring the catalogue back.
      `yc compute instance --help` lists what you can do by hand.
    hints:
      - An apply with an empty plan does nothing.
      - Run `yc compute instance start catalogue`.
    success: An empty plan means that the arguments match. Whether the service works is a job for monitoring.
    checks:
      - cloud:
          call: yandex.GetInstance
          with: {name: catalogue}
          expect: {status: running}
          remember: {id: id}
    solution: yc compute instance start catalogue
    mistakes:
      - name: expects an apply to start it
        run: terraform apply -auto-approve
        says: stopped

  - id: deleted
    title: "Friday: a drill"
    text: |
      What if someone deleted the machine? The loans are backed up, so find out. Play the night
      shift yourself:

      ```sh run
      yc compute instance delete catalogue && terraform state list
      ```

      The state still lists it. Predict the plan's symbol, then get the catalogue running again from
      your code.

      ```sh run
      terraform plan
      ```
    hints:
      - A resource that is in the code and not in the cloud is planned like one that never existed.
      - Run `terraform apply`, and answer `yes`.
    success: |
      It is back with 6 GB of memory and a 40 GB disk, because you wrote both down. The disk is
      fresh from the image: code brings back machines, and only a backup brings back data.
    checks:
      - cloud:
          call: yandex.GetInstance
          with: {name: catalogue}
          expect: {id: {not: "{{ id }}"}, "resources[0].memory": 6}
        message: Delete the VM by hand, and have Terraform create a new one.
      - quiz:
          question: Which symbol did the plan show for the deleted VM?
          options: ["`+`", "`~`", "`-/+`", "`-`"]
          answer: "`+`"
    solution:
      run: yc compute instance delete catalogue && terraform apply -auto-approve
      answer: "`+`"
    mistakes:
      - name: only brings the state up to date
        run: yc compute instance delete catalogue && terraform apply -refresh-only -auto-approve
        answer: "`+`"
        says: not found

recap: |
  Every plan reads the cloud first, and proposes to make it match the code. You decide whether it should.

  | Done by hand | The plan | What to do |
  |---|---|---|
  | A needless label | `~` | Apply |
  | More memory, for a reason | `~`, with a restart | Write it into the code |
  | A larger boot disk | `-/+` | Write it into the code, before anyone applies |
  | A stop | Empty | Start it by hand |
  | A deletion | `+` | Apply, and restore the data |

commands:
  terraform plan -refresh-only: Shows what has changed in the cloud since the state was written.
  yc compute instance get NAME: Shows a VM as the cloud has it.

concepts:
  Drift: A difference between the cloud and what Terraform last made of it.
  Refresh: The first part of a plan, in which the provider reads each resource from the cloud.

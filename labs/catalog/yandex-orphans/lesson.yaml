format: 1
title: Destroy, and what it leaves behind
summary: Track down a forgotten disk, lose the state, import the orphans, and empty the folder for good.
language: en
minutes: 25
allow: [solution, skip]

sandbox:
  yandex: true
  workdir: library

introduction: |
  The library has scanned its old newspapers on two VMs: `catalogue`, and `scanner` with a large
  disk. The project is ending, and the bill should end with it. But `destroy` removes only what
  Terraform knows of. Whatever it has forgotten is an **orphan**, and is still charged for.

  This Yandex Cloud is a simulator, as are its provider and `yc`. Nothing here is really billed.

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
  network.tf: |
    resource "yandex_vpc_network" "main" {
      name = "library"
    }

    resource "yandex_vpc_subnet" "main" {
      name           = "library"
      zone           = "ru-central1-a"
      network_id     = yandex_vpc_network.main.id
      v4_cidr_blocks = ["10.10.0.0/24"]
    }
  main.tf: |
    resource "yandex_compute_instance" "web" {
      name = "catalogue"
      zone = "ru-central1-a"

      resources {
        cores  = 2
        memory = 2
      }

      boot_disk {
        initialize_params {
          image_id = "fd8simubuntu2404b002"
        }
      }

      network_interface {
        subnet_id = yandex_vpc_subnet.main.id
      }
    }

    resource "yandex_compute_instance" "scanner" {
      name = "scanner"
      zone = "ru-central1-a"

      resources {
        cores  = 8
        memory = 16
      }

      boot_disk {
        auto_delete = false

        initialize_params {
          image_id = "fd8simubuntu2404b002"
          type     = "network-ssd"
          size     = 150
        }
      }

      network_interface {
        subnet_id = yandex_vpc_subnet.main.id
      }
    }

setup: terraform init && terraform apply -auto-approve

steps:
  - id: target
    title: Destroy one machine
    text: |
      The costly `scanner` has no work until Monday. Its block should stay in the code, and the
      catalogue must stay up. See what there is, and what a plain destroy would take:

      ```sh run
      terraform state list && terraform plan -destroy | grep '#.*destroyed'
      ```

      Too much. `-target=ADDRESS` narrows a destroy to one resource and whatever depends on it.
      Destroy the scanner alone. Check that the plan says `1 to destroy` before you answer `yes`.
    hints:
      - The address is a line of `terraform state list`.
      - Run `terraform destroy -target=yandex_compute_instance.scanner`.
    success: The scanner is gone, and its block is still there. `-target` is for exceptions like this one.
    checks:
      - cloud: {call: yandex.GetInstance, with: {name: catalogue}}
        message: The catalogue must stay. If it is gone, restart the step.
      - calls: yandex.DeleteInstance
      - cloud: {call: yandex.GetInstance, with: {name: scanner}, error: NotFound}
      - state: {resource: yandex_compute_instance.scanner, absent: true}
      - config:
          expect: {resource.yandex_compute_instance.scanner: {exists: true}}
        message: Keep the scanner's block in `main.tf`. It is needed on Monday.
      - quiz:
          question: What will the next plain `terraform apply` try to do?
          options: [Nothing, Create the scanner again, Destroy the rest]
          answer: &again Create the scanner again
    solution:
      run: terraform destroy -target=yandex_compute_instance.scanner -auto-approve
      answer: *again
    mistakes:
      - name: targets the subnet
        run: terraform destroy -target=yandex_vpc_subnet.main -auto-approve
        answer: *again
        says: The catalogue must stay
      - name: only makes Terraform forget it
        run: terraform state rm yandex_compute_instance.scanner
        answer: *again
        says: still exists

  - id: quota
    title: Find what is using the quota
    text: |
      It is Monday. Bring the scanner back:

      ```sh run
      terraform apply
      ```

      The cloud refuses: a **quota** allows 200 GB of SSD. The scanner needs only 150, and the state
      has no other SSD. So ask the cloud:

      ```sh run
      yc compute disk list
      ```

      One disk belongs to no machine. Find the line of `main.tf` that let it outlive its VM. The
      scans were copied off it last week, so delete it with `yc compute disk delete ID`. Then change
      the code so that this can't happen again, and apply.
    hints:
      - The orphan is the disk with nothing under `INSTANCE`. The cause is in the scanner's `boot_disk`.
      - Delete that disk by its id, remove `auto_delete = false`, and apply.
      - If you applied before the edit, the scanner is replaced and leaves another disk. Delete that too, and apply again.
    success: |
      `auto_delete = false` saves a disk from its VM's deletion, and leaves it in nobody's state.
      Here a quota gave it away. More often the bill does.
    checks:
      - cloud:
          call: yandex.ListDisks
          expect: {"disks[?!instance_ids].id": {length: 0}}
        message: A disk that belongs to no machine is still there.
      - cloud:
          call: yandex.GetInstance
          with: {name: scanner}
          expect:
            boot_disk[0].auto_delete: true
            boot_disk[0].initialize_params[0].size: 150
            boot_disk[0].initialize_params[0].type: network-ssd
    solution: |
      yc compute disk delete "$(yc compute disk list --format json | jq -r '.[] | select(.instance_ids == []).id')"
      sed -i '/auto_delete/,+1d' main.tf
      terraform apply -auto-approve
    mistakes:
      - name: shrinks the new disk to fit
        run: sed -i '/auto_delete/d; s/= 150/= 50/' main.tf && terraform apply -auto-approve
        says: belongs to no machine
      - name: deletes the disk and keeps the cause
        run: |
          yc compute disk delete "$(yc compute disk list --format json | jq -r '.[] | select(.instance_ids == []).id')"
          terraform apply -auto-approve
        says: auto_delete

  - id: lost
    title: Destroy without a state
    setup: |
      yc vpc network get library >/dev/null || terraform apply -auto-approve # for one who ran ahead
      rm -f terraform.tfstate terraform.tfstate.*
    text: |
      The scanning is done. Meanwhile your laptop was replaced. The code came back from Git, but
      `terraform.tfstate` was only on the old one.

      The code still describes four resources. How many will this destroy?

      ```sh run
      terraform destroy
      ```

      It reports success. Get a second opinion:

      ```sh run
      yc compute instance list
      ```

      Only the state tied `yandex_compute_instance.web` to an id in the cloud. Terraform does not
      search by name, so an apply would not find them either. It would try to create them all again.
    hints:
      - Run both commands, and count the rows of the list.
    success: Nothing destroyed, no error, and four orphans.
    checks:
      - ran: destroy
      - quiz:
          question: How many VMs are running after that destroy?
          options: ["0", "1", "2"]
          answer: "2"
    solution: {run: terraform destroy -auto-approve, answer: "2"}
    mistakes:
      - name: applies, to get the state back
        run: terraform apply -auto-approve
        answer: "2"
        says: destroy

  - id: import
    title: Import the orphans
    text: |
      `terraform import ADDRESS ID` ties a block to an object that exists, and changes nothing in
      the cloud. Here is the network:

      ```sh run
      terraform import yandex_vpc_network.main "$(yc vpc network get library --format json | jq -r .id)"
      ```

      Import the subnet and both VMs yourself. These lists have their ids:

      ```sh run
      yc vpc subnet list && yc compute instance list
      ```

      Terraform takes your word for which block an id belongs to. The proof is an empty plan:

      ```sh run
      terraform plan
      ```
    hints:
      - |
        The addresses are `yandex_vpc_subnet.main`, `yandex_compute_instance.web` for the VM named
        `catalogue`, and `yandex_compute_instance.scanner`. Import takes an id, and no name.
      - If you mixed two up, `terraform state rm ADDRESS` undoes an import and leaves the VM alone.
    success: No changes. Code, state and cloud agree again, and no machine was touched.
    checks:
      - calls: {not_made: yandex.Delete*}
      - cloud:
          call: yandex.ListInstances
          expect: {instances: {length: 2}}
      - state: {resource: yandex_compute_instance.*, count: 2}
      - plan: {exit_code: 0}
    overtaken:
      - &no-network
        cloud: {call: yandex.ListNetworks, expect: {"networks[].name": []}}
    solution: |
      id() { yc "$@" --format json | jq -r .id; }
      terraform import yandex_vpc_network.main "$(id vpc network get library)"
      terraform import yandex_vpc_subnet.main "$(id vpc subnet get library)"
      terraform import yandex_compute_instance.web "$(id compute instance get catalogue)"
      terraform import yandex_compute_instance.scanner "$(id compute instance get scanner)"
    alternatives:
      - name: uses import blocks
        run: |
          block() { printf 'import {\n  to = %s\n  id = %s\n}\n' "$1" "$(yc "${@:2}" --format json | jq .id)"; }
          {
            block yandex_vpc_network.main vpc network get library
            block yandex_vpc_subnet.main vpc subnet get library
            block yandex_compute_instance.web compute instance get catalogue
            block yandex_compute_instance.scanner compute instance get scanner
          } >imports.tf
          terraform apply -auto-approve
    mistakes:
      - name: mixes up the two VMs
        run: |
          id() { yc "$@" --format json | jq -r .id; }
          terraform import yandex_vpc_network.main "$(id vpc network get library)"
          terraform import yandex_vpc_subnet.main "$(id vpc subnet get library)"
          terraform import yandex_compute_instance.web "$(id compute instance get scanner)"
          terraform import yandex_compute_instance.scanner "$(id compute instance get catalogue)"
        says: replace
      - name: starts over instead
        run: yc compute instance delete catalogue && terraform apply -auto-approve
        says: DeleteInstance

  - id: destroy
    title: Empty the folder
    text: |
      Why not delete it all by hand? Try the subnet:

      ```sh run
      yc vpc subnet delete library
      ```

      The cloud keeps whatever is in use, so order matters. Terraform knows the order from your
      references, which the **Graph** panel draws. Destroy everything with Terraform, and watch what
      goes first.

      Then don't take its word for it:

      ```sh run
      yc compute instance list; yc compute disk list; yc vpc network list
      ```
    hints:
      - Run `terraform destroy`, with no target, and answer `yes`.
    success: Three empty lists. This time the cloud agrees that nothing is left.
    checks:
      - cloud: {call: yandex.ListDisks, expect: {"disks[].id": []}}
      - *no-network
      - quiz:
          question: In which order did they go?
          options:
            - The network, the subnet, the VMs
            - The VMs, the subnet, the network
            - All at once
          answer: &order The VMs, the subnet, the network
    solution: {run: terraform destroy -auto-approve, answer: *order}
    mistakes:
      - name: deletes only the machines
        run: yc compute instance delete catalogue && yc compute instance delete scanner
        answer: *order
        says: library

recap: |
  `destroy` deletes what the state lists, in the reverse order of creation. You met two kinds of orphan:

  | Orphan | Cause | Cure |
  |---|---|---|
  | A disk | `auto_delete = false` | Delete it by hand |
  | Everything | A lost state | Import each object by its id |

  Import works for four resources, and is misery for four hundred. A team keeps its state in a
  bucket, such as Yandex Object Storage through the `s3` backend, and never on one laptop.

commands:
  terraform destroy -target=ADDRESS: Destroys one resource and whatever depends on it.
  terraform import ADDRESS ID: Records an existing object in the state, under a block's address.
  yc compute disk list: Lists disks, with the VM that uses each.

concepts:
  Orphan: An object that exists in the cloud and is in no state.
  Quota: A limit on how much of something a cloud may hold. Orphans count towards it.

format: 1
title: Update, restart or replace
summary: Make five edits to a running VM, and learn which cost nothing, which a restart, and which its disk.
language: en
minutes: 25
allow: [solution, skip]

sandbox:
  yandex: true
  workdir: library

introduction: |
  The library's catalogue runs on one VM, and its disk holds every loan. Requests for changes keep
  coming. The cloud makes some on the running machine, some only on a stopped one, and some not at
  all, so that Terraform has to build another.

  This Yandex Cloud is a simulator, as are its provider and `yc`. It follows the real rules for
  these changes, but no machine boots.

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
      name        = "test-1"
      zone        = "ru-central1-a"
      platform_id = "standard-v3"

      resources {
        cores  = 2
        memory = 2
      }

      boot_disk {
        initialize_params {
          image_id = "fd8simubuntu2404a001"
          size     = 20
        }
      }

      network_interface {
        subnet_id = yandex_vpc_subnet.main.id
        nat       = true
      }
    }

    output "public_ip" {
      value = yandex_compute_instance.web.network_interface[0].nat_ip_address
    }

setup: terraform init && terraform apply -auto-approve

steps:
  - id: rename
    title: Rename it while it runs
    text: |
      The machine is still called `test-1`, and someone nearly deleted it for that. Note its id:

      ```sh run
      yc compute instance list
      ```

      In `main.tf`, make its name in the cloud `catalogue`, and give it the label `env = "prod"` in
      a map called `labels`. Does a new name mean a new machine? Read the
      [symbol](article:plan-symbols) before you answer `yes`:

      ```sh run
      terraform apply
      ```
    hints:
      - Change the argument `name`. Leave `"web"` in the block's first line, which is Terraform's own name for it.
      - |
        Write `name = "catalogue"`, and under it `labels = { env = "prod" }`.
    success: |
      `~`, and the id is still `{{ id }}`. `name`, `description`, `labels` and `metadata` all change
      on a running machine.
    checks:
      - calls: {not_made: yandex.DeleteInstance}
      - cloud:
          call: yandex.GetInstance
          with: {name: catalogue}
          expect: {labels.env: prod}
          remember: {id: id}
      - state: {resource: yandex_compute_instance.web, expect: {name: catalogue}}
    solution: |
      sed -i 's/"test-1"/"catalogue"\nlabels = { env = "prod" }/' main.tf
      terraform fmt
      terraform apply -auto-approve
    mistakes:
      - name: renames the block too
        run: |
          sed -i 's/"test-1"/"catalogue"\nlabels = { env = "prod" }/; s/web/catalogue/' main.tf
          terraform apply -auto-approve
        says: DeleteInstance
      - name: writes the label in capitals
        run: |
          sed -i 's/"test-1"/"catalogue"\nlabels = { env = "Prod" }/' main.tf
          terraform apply -auto-approve
        says: invalid label

  - id: memory
    title: Add memory
    text: |
      Searches are slow. Raise `memory` to 4, and apply. The plan shows the same `~` as before:

      ```sh run
      terraform apply
      ```

      This time the apply fails. The cloud changes `resources`, `platform_id` and
      `scheduling_policy` only on a stopped machine, and the provider will not stop yours without
      permission. The library is closed, so give it: the error says how. Then apply again.

      Compare the address with the one from the last step, and look in **Cloud calls** for what the
      one `~` stood for:

      ```sh run
      yc compute instance list
      ```
    hints:
      - The permission is an argument of the instance itself, beside `name`.
      - Add `allow_stopping_for_update = true`, and apply again.
    success: |
      Stop, update, start. The machine and its disk are the same, but the site was down meanwhile,
      and the plan did not say that it would be. Nor did it foresee the new address, so the output
      `public_ip` shows the old one until the next apply.
    checks:
      - cloud:
          call: yandex.GetInstance
          with: {id: "{{ id }}"}
          expect: {"resources[0].memory": 4, status: running}
      - plan: {changes: {yandex_compute_instance.web: no-op}}
      - quiz:
          question: What else is different after the restart?
          options: [The VM's id, Its public address, Its private address]
          answer: Its public address
    solution:
      run: |
        sed -i 's/memory *= 2/memory = 4/' main.tf
        grep -q allow_stopping main.tf || sed -i '/platform_id/a allow_stopping_for_update = true' main.tf
        terraform fmt
        terraform apply -auto-approve
      answer: Its public address
    mistakes:
      - name: takes the plan for success
        run: sed -i 's/memory *= 2/memory = 4/' main.tf && terraform apply -auto-approve
        answer: Its public address
        says: allow_stopping_for_update

  - id: static
    title: Keep the address
    text: |
      `nat = true` borrows a **dynamic** address, which goes back to the cloud at each stop. Every
      reader's bookmark has just broken. A **static** address is a resource of its own:

      ```hcl file=address.tf
      resource "yandex_vpc_address" "web" {
        name = "catalogue"

        external_ipv4_address {
          zone_id = "ru-central1-a"
        }
      }
      ```

      That only reserves it. In the VM's `network_interface`, set `nat_ip_address` to the attribute
      `address` of that inner block. Apply, and then try a restart by hand:

      ```sh run
      terraform apply
      ```

      ```sh run
      yc compute instance stop catalogue && yc compute instance start catalogue
      yc compute instance list && yc vpc address list
      ```
    hints:
      - Keep `nat = true`. An inner block is a list, so the reference needs `[0]`.
      - |
        Add `nat_ip_address = yandex_vpc_address.web.external_ipv4_address[0].address`.
    success: The catalogue stays at `{{ ip }}`, however often it restarts.
    checks:
      - cloud:
          call: yandex.GetAddress
          with: {name: catalogue}
          remember: {ip: "external_ipv4_address[0].address"}
      - cloud:
          call: yandex.GetInstance
          with: {id: "{{ id }}"}
          expect: {"network_interface[0].nat_ip_address": "{{ ip }}", status: running}
        message: The VM must be running, with the reserved address as its `nat_ip_address`.
    solution:
      files:
        address.tf: &address |
          resource "yandex_vpc_address" "web" {
            name = "catalogue"

            external_ipv4_address {
              zone_id = "ru-central1-a"
            }
          }
      run: |
        sed -i '/nat *= true/a nat_ip_address = yandex_vpc_address.web.external_ipv4_address[0].address' main.tf
        terraform fmt
        terraform apply -auto-approve
    mistakes:
      - name: reserves the address and never uses it
        files: {address.tf: *address}
        run: terraform apply -auto-approve
        says: nat_ip_address

  - id: image
    title: Look the image up, and keep the disk
    text: |
      `image_id` is a pasted id. Images are published anew with each round of security fixes, so any
      machine built from this file starts out of date. A lookup finds the newest of a **family**:

      ```hcl file=image.tf
      data "yandex_compute_image" "ubuntu" {
        family = "ubuntu-2404-lts"
      }
      ```

      Set `image_id` to `data.yandex_compute_image.ubuntu.id`. **Only plan** this time:

      ```sh run
      terraform plan
      ```

      `# forces replacement`: a disk can't be given another image, so the VM would go, and the loans
      with it. With a lookup that would happen at every new image, with no edit of yours.

      Keep the lookup for future machines, and protect this one. A `lifecycle` block inside the
      instance can list attributes under `ignore_changes`. List the path to the image and no more,
      and plan until there is nothing to do.
    hints:
      - The path goes through two inner blocks, each with `[0]`, and has no quotes.
      - |
        ```hcl
        lifecycle {
          ignore_changes = [boot_disk[0].initialize_params[0].image_id]
        }
        ```
    success: The image now matters only when a machine is created.
    checks:
      - &lookup
        config:
          expect:
            resource.yandex_compute_instance.web.boot_disk.initialize_params.image_id:
              contains: data.yandex_compute_image.
      - plan: {changes: {yandex_compute_instance.web: no-op}}
      - any:
          - config:
              expect:
                resource.yandex_compute_instance.web.lifecycle.ignore_changes:
                  contains: {matches: image_id}
          # With no such list, the plan above has more to say.
          - config:
              expect: {resource.yandex_compute_instance.web.lifecycle.ignore_changes: {exists: false}}
        message: Ignore the image alone. Otherwise Terraform would overlook edits that you mean.
      - cloud:
          call: yandex.GetInstance
          with: {id: "{{ id }}"}
    overtaken:
      - *lookup
      - cloud:
          call: yandex.GetInstance
          with: {name: catalogue}
          expect: {"boot_disk[0].initialize_params[0].image_id": fd8simubuntu2404b002}
    solution:
      files:
        image.tf: &image |
          data "yandex_compute_image" "ubuntu" {
            family = "ubuntu-2404-lts"
          }
      run: |
        sed -i 's/"fd8sim.*"/data.yandex_compute_image.ubuntu.id/' main.tf
        sed -i '/^ *network_interface {/i lifecycle {\nignore_changes = [boot_disk[0].initialize_params[0].image_id]\n}\n' main.tf
        terraform fmt
        terraform plan
    alternatives:
      - name: applies the replacement
        files: {image.tf: *image}
        run: |
          sed -i 's/"fd8sim.*"/data.yandex_compute_image.ubuntu.id/' main.tf
          terraform apply -auto-approve
    mistakes:
      - name: leaves the replacement in the plan
        files: {image.tf: *image}
        run: sed -i 's/"fd8sim.*"/data.yandex_compute_image.ubuntu.id/' main.tf
        says: replace
      - name: ignores everything
        files: {image.tf: *image}
        run: |
          sed -i 's/"fd8sim.*"/data.yandex_compute_image.ubuntu.id/' main.tf
          sed -i '/^ *network_interface {/i lifecycle {\nignore_changes = all\n}' main.tf
        says: Ignore the image alone

  - id: zone
    title: Move to another zone
    text: |
      The library is moving its services to `ru-central1-b`, and the loans have been backed up.
      Change the VM's `zone`, and nothing else yet:

      ```sh run
      terraform plan
      ```

      `-/+`, as you may have expected: another zone is another building. But this plan is a trap.
      It would delete the VM first, and then fail to create the new one, because a VM can use only
      a subnet and an address of **its own zone**. Nothing would be rolled back.

      Move all that has to move. When the plan replaces three resources, apply it:

      ```sh run
      terraform apply
      ```
    hints:
      - "`grep -n ru-central1-a *.tf` finds what is still in the old zone."
      - Change `zone` in the VM and the subnet, and `zone_id` in `address.tf`. The network has no zone.
    success: A new machine with a new disk, from the newest image. Even a static address stays in its zone.
    checks:
      - cloud:
          call: yandex.GetInstance
          with: {name: catalogue}
          expect: {zone: ru-central1-b}
      - cloud:
          call: yandex.GetAddress
          with: {name: catalogue}
          expect: {"external_ipv4_address[0].zone_id": ru-central1-b, used: true}
      - quiz:
          question: Which of these came through the move?
          options: [The files on the disk, The public address, The network, The VM's id]
          answer: The network
    solution:
      run: sed -i s/ru-central1-a/ru-central1-b/ *.tf && terraform apply -auto-approve
      answer: The network
    mistakes:
      - name: forgets the address
        run: sed -i s/ru-central1-a/ru-central1-b/ main.tf && terraform apply -auto-approve
        answer: The network
        says: the address is in zone

recap: |
  A plan has two symbols for three costs:

  | You change | Plan | The machine |
  |---|---|---|
  | `name`, `description`, `labels`, `metadata` | `~` | Keeps running |
  | `resources`, `platform_id`, `scheduling_policy` | `~` | Stops and starts, if you allow it |
  | `zone`, `hostname`, nearly all of `boot_disk` | `-/+` | Is deleted with its disk, and built again |

commands:
  yc compute instance stop NAME: Stops a VM by hand. `start` starts it.
  yc vpc address list: Lists static addresses, and whether each is in use.

concepts:
  allow_stopping_for_update: Your permission for the provider to stop a VM in order to change it.
  Static address: A public address that is reserved in one zone, and survives a stop.
  Image family: A name for the newest image of one system. What it points to changes by itself.

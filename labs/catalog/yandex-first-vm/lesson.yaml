format: 1
title: Your first virtual machine
summary: Sign in without a secret in the code, lay out a network, and start a VM that has your SSH key.
language: en
minutes: 25
allow: [solution, skip]

sandbox:
  yandex: true
  workdir: library

introduction: |
  The town library wants its catalogue online. You will give it a server in Yandex Cloud: a network,
  a subnet, and a virtual machine (VM) that only the holder of your SSH key could enter.

  > [!NOTE] This cloud is a simulator
  > So are its provider and the `yc` command. Terraform is real, and the code that you write is
  > what the real provider takes. No machine boots and nothing is billed.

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
  provider.tf: |
    provider "yandex" {
      token     = "t1.pasted.last.spring"
      folder_id = "b1gsomeoneelsesfolder"
      zone      = "ru-central1-a"
    }
  image.tf: |
    data "yandex_compute_image" "ubuntu" {
      family = "ubuntu-2404-lts"
    }

steps:
  - id: credentials
    title: Take the secret out of the code
    text: |
      A volunteer began this project last spring. `versions.tf` names the provider, `provider.tf`
      signs in, and `image.tf` asks the cloud for the newest Ubuntu image. The token has long
      expired. Which of these two commands will notice?

      ```sh run
      terraform init
      ```

      ```sh run
      terraform plan
      ```

      A token in a `.tf` file ends up in Git, and a folder's id ties the code to one account. For
      each setting that its block leaves out, the provider reads a variable:

      | Variable | What it is |
      |---|---|
      | `YC_TOKEN` | A short-lived credential, from `yc iam create-token` |
      | `YC_SERVICE_ACCOUNT_KEY_FILE` | Or a robot's key, as JSON |
      | `YC_CLOUD_ID` | The cloud, which holds folders |
      | `YC_FOLDER_ID` | The folder, which holds resources |
      | `YC_ZONE` | The data centre for a resource that names none |

      Your terminal has working values already:

      ```sh run
      env | grep ^YC_
      ```

      Edit `provider.tf` so that they are used, and plan again. Keep the zone.
    hints:
      - What is written in the block wins over the environment.
      - Delete the `token` and `folder_id` lines, save the file, and run `terraform plan`.
    success: |
      The plan read the image from the cloud. A colleague can now run the same files with a token
      and a folder of their own.
    checks:
      - config:
          expect:
            provider.yandex.token: {exists: false}
            provider.yandex.folder_id: {exists: false}
        message: Leave `token` and `folder_id` out of the block. The environment gives both.
      - config:
          expect: {provider.yandex.zone: ru-central1-a}
      - calls: yandex.GetImage
        message: Run `terraform plan` with the working token.
      - quiz:
          question: Why did `init` succeed with an expired token?
          options:
            - It used YC_TOKEN instead
            - It installs the provider, and never calls the cloud
            - It renewed the token
          answer: &installs It installs the provider, and never calls the cloud
    solution:
      run: |
        sed -i '/token\|folder_id/d' provider.tf
        terraform fmt
        terraform init
        terraform plan
      answer: *installs
    mistakes:
      - name: pastes the working token into the file
        run: sed -i "s/t1.pasted.last.spring/$YC_TOKEN/" provider.tf
        answer: *installs
        says: The environment gives both

  - id: network
    title: Give it a network
    text: |
      A VM is plugged into a **subnet**: a range of private addresses in one zone. Subnets belong to
      a **network**, which spans all zones. Start with the network:

      ```hcl file=network.tf
      resource "yandex_vpc_network" "main" {
        name = "library"
      }
      ```

      Under it, write a `yandex_vpc_subnet` that is also called `main`:

      | Argument | Value |
      |---|---|
      | `zone` | `ru-central1-a` |
      | `network_id` | The id of the network above |
      | `v4_cidr_blocks` | A list of one range, `10.10.0.0/24` |

      The network has no id until it exists, so refer to it. Then apply, and answer `yes`:

      ```sh run
      terraform apply
      ```

      The **Cloud calls** panel shows what the provider asked the simulator for, and in which order.
    hints:
      - A reference is the type, the block's name and an attribute, joined by dots, with no quotes.
      - |
        You need `network_id = yandex_vpc_network.main.id` and `v4_cidr_blocks = ["10.10.0.0/24"]`.
    success: The reference gave the subnet its network's id, and told Terraform which to create first.
    checks:
      - cloud:
          call: yandex.ListSubnets
          expect:
            subnets[].zone: [ru-central1-a]
            subnets[].v4_cidr_blocks[]: [10.10.0.0/24]
      - state: yandex_vpc_subnet.main
    solution:
      files:
        network.tf: |
          resource "yandex_vpc_network" "main" {
            name = "library"
          }

          resource "yandex_vpc_subnet" "main" {
            zone           = "ru-central1-a"
            network_id     = yandex_vpc_network.main.id
            v4_cidr_blocks = ["10.10.0.0/24"]
          }
      run: terraform apply -auto-approve
    mistakes:
      - name: gives the network's name for its id
        files:
          network.tf: |
            resource "yandex_vpc_network" "main" {
              name = "library"
            }

            resource "yandex_vpc_subnet" "main" {
              network_id     = "library"
              v4_cidr_blocks = ["10.10.0.0/24"]
            }
        run: terraform apply -auto-approve
        says: not found

  - id: key
    title: Read your SSH key from a file
    text: |
      Public images accept no passwords, and Terraform never logs in to add a user. Instead the VM
      is given **metadata**. At its first boot a program called cloud-init reads the entry
      `ssh-keys` there, and lets that key in. So make a key before the machine:

      ```sh run
      ssh-keygen -t ed25519 -N "" -f ~/.ssh/id_ed25519 && ls ~/.ssh
      ```

      The entry must be `USER:PUBLIC KEY`. This file prepares it, and shows it as an output:

      ```hcl file=key.tf
      locals {
        ssh_keys = "ubuntu:KEY"
      }

      output "ssh_keys" {
        value = local.ssh_keys
      }
      ```

      Replace `KEY`, but not by pasting. `file("PATH")` gives a file's text, and `${...}` puts a
      value inside a string. You made two files, and only one may leave this machine.

      ```sh run
      terraform apply
      ```
    hints:
      - The public key is the file that ends in `.pub`. `file()` understands `~`.
      - |
        Write `ssh_keys = "ubuntu:${file("~/.ssh/id_ed25519.pub")}"`.
    success: The code says where the key is, and each person who runs it brings their own.
    checks:
      - config:
          expect: {to_string(locals): {contains: file(}}
        message: Read the key with `file()`.
      - output:
          expect: {ssh_keys: {not: {contains: PRIVATE KEY}}}
        hidden: true
        message: Apply with the public key, the `.pub` file. The private one must stay on this machine.
      - output:
          expect: {ssh_keys: {matches: &entry '^ubuntu:(ssh|ecdsa)-\S+ AAAA'}}
        message: The entry is `ubuntu:` and then the public key, with no space between.
      - quiz:
          question: Who puts the key into `authorized_keys` on the VM?
          options:
            - Terraform, over SSH
            - cloud-init, inside the VM
            - The function file()
          answer: &boot cloud-init, inside the VM
    solution:
      files:
        key.tf: &key |
          locals {
            ssh_keys = "ubuntu:${file("~/.ssh/id_ed25519.pub")}"
          }

          output "ssh_keys" {
            value = local.ssh_keys
          }
      run: |
        test -f ~/.ssh/id_ed25519 || ssh-keygen -t ed25519 -N "" -f ~/.ssh/id_ed25519
        terraform apply -auto-approve
      answer: *boot
    mistakes:
      - name: reads the private key
        files: {key.tf: *key}
        run: |
          ssh-keygen -t ed25519 -N "" -f ~/.ssh/id_ed25519
          sed -i 's/\.pub//' key.tf && terraform apply -auto-approve
        answer: *boot
        says: must stay on this machine
      - name: leaves out the user
        files: {key.tf: *key}
        run: |
          ssh-keygen -t ed25519 -N "" -f ~/.ssh/id_ed25519
          sed -i 's/ubuntu://' key.tf && terraform apply -auto-approve
        answer: *boot
        says: and then the public key

  - id: machine
    title: Start the machine
    text: |
      The library has little money, so the volunteer asked for the least of everything:

      ```hcl file=vm.tf
      resource "yandex_compute_instance" "web" {
        name        = "catalogue"
        zone        = "ru-central1-a"
        platform_id = "standard-v3"

        resources {
          cores         = 2
          memory        = 2
          core_fraction = 5
        }

        boot_disk {
          initialize_params {
            image_id = data.yandex_compute_image.ubuntu.id
            type     = "network-ssd"
            size     = 5
          }
        }

        network_interface {
          subnet_id = yandex_vpc_subnet.main.id
          nat       = true
        }

        metadata = {
          ssh-keys = local.ssh_keys
        }
      }
      ```

      `web` is Terraform's name for it, and `catalogue` the cloud's. `platform_id` is the generation
      of processor. `core_fraction` is the share of each core that you are promised, in per cent.
      `memory` and `size` are in GB, and `network-hdd` is the slower, cheaper kind of disk.

      ```sh run
      terraform apply
      ```

      The plan looks fine, yet the cloud will refuse two of these numbers, one at a time. Read each
      error, and raise that number to the **least** that is allowed. Keep the platform.
    hints:
      - Each error ends with what is allowed.
      - "`standard-v3` starts at a `core_fraction` of 20, and this image needs a `size` of 10."
    success: |
      It runs. A plan checks your code against the provider's schema. Only the cloud knows what it
      sells, and it is asked at apply.
    checks:
      - cloud:
          call: yandex.GetInstance
          with: {name: catalogue}
          expect:
            platform_id: standard-v3
            resources[0].core_fraction: 20
            boot_disk[0].initialize_params[0].size: 10
            network_interface[0].nat: true
            metadata."ssh-keys": {matches: *entry}
      - state: yandex_compute_instance.web
    solution:
      files:
        vm.tf: &vm |
          resource "yandex_compute_instance" "web" {
            name        = "catalogue"
            zone        = "ru-central1-a"
            platform_id = "standard-v3"

            # Only needed if you made the machine with other numbers first.
            allow_stopping_for_update = true

            resources {
              cores         = 2
              memory        = 2
              core_fraction = 20
            }

            boot_disk {
              initialize_params {
                image_id = data.yandex_compute_image.ubuntu.id
                type     = "network-ssd"
                size     = 10
              }
            }

            network_interface {
              subnet_id = yandex_vpc_subnet.main.id
              nat       = true
            }

            metadata = {
              ssh-keys = local.ssh_keys
            }
          }
      run: terraform apply -auto-approve
    mistakes:
      - name: stops after the first error
        files: {vm.tf: *vm}
        run: sed -i 's/= 10$/= 5/' vm.tf && terraform apply -auto-approve
        says: at least 10 GB
      - name: pays for whole cores
        files: {vm.tf: *vm}
        run: sed -i /core_fraction/d vm.tf && terraform apply -auto-approve
        says: core_fraction

  - id: address
    title: Find its address
    text: |
      Look at the machine as the cloud sees it, and then as Terraform does:

      ```sh run
      yc compute instance list
      terraform state show yandex_compute_instance.web
      ```

      It has two addresses: a private one from your subnet, and a public one because of
      `nat = true`. Add an output called `public_ip` that gives the one that readers can reach from
      home, and apply.

      A VM can have several `network_interface` blocks, so they form a list, even when there is one.
    hints:
      - Pick the first item of a list with `[0]`.
      - |
        The value is `yandex_compute_instance.web.network_interface[0].nat_ip_address`.
    success: |
      In the real cloud, `ssh ubuntu@{{ ip }}` would now let you in. The simulator's addresses lead
      nowhere.
    checks:
      - cloud:
          call: yandex.GetInstance
          with: {name: catalogue}
          remember: {ip: "network_interface[0].nat_ip_address"}
      - output:
          expect: {public_ip: "{{ ip }}"}
      - config:
          expect: {to_string(@): {contains: nat_ip_address}}
        message: Refer to the VM's attribute. An address that is typed in goes out of date.
    solution:
      files:
        outputs.tf: &outputs |
          output "public_ip" {
            value = yandex_compute_instance.web.network_interface[0].nat_ip_address
          }
      run: terraform apply -auto-approve
    mistakes:
      - name: gives the private address
        files: {outputs.tf: *outputs}
        run: sed -i s/nat_ip/ip/ outputs.tf && terraform apply -auto-approve
        says: 10.10.0.3

recap: |
  A VM needs a subnet in its own zone, an image for its disk, and your public key in its metadata.
  Credentials stay in the environment.

  Each command finds different mistakes:

  | Command | Finds |
  |---|---|
  | `init` | A provider or a version that does not exist |
  | `plan` | A wrong argument, and a bad token once something is read |
  | `apply` | What the cloud does not sell, such as 5% of a core on `standard-v3` |

commands:
  ssh-keygen -t ed25519: Makes a private key and its public half.
  yc compute instance list: Lists the folder's VMs, whoever made them.
  terraform state show ADDRESS: Shows every attribute that Terraform has stored for a resource.

concepts:
  Zone: One data centre. A VM, its disk and its subnet share one.
  Core fraction: The share of each core that a VM is promised. Each platform has its own choices.
  Metadata: Text that the cloud hands to a VM. cloud-init reads SSH keys from it at the first boot.

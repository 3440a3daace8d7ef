format: 1
title: Replace a server without a gap
summary: Move an instance to another subnet, see what that costs, and make the new one come before the old one goes.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  services: [ec2]
  workdir: bookshop

# The emulator attaches each disk as /dev/sda1. With an image whose root device has another name,
# the plan shows no root_block_device.
files:
  main.tf: |
    resource "aws_instance" "web" {
      ami           = "ami-785db401"
      instance_type = "t3.micro"
      subnet_id     = aws_subnet.a.id
    }
  network.tf: |
    resource "aws_vpc" "shop" {
      cidr_block = "10.0.0.0/16"
    }

    resource "aws_subnet" "a" {
      vpc_id            = aws_vpc.shop.id
      cidr_block        = "10.0.1.0/24"
      availability_zone = "us-east-1a"
    }

    resource "aws_subnet" "b" {
      vpc_id            = aws_vpc.shop.id
      cidr_block        = "10.0.2.0/24"
      availability_zone = "us-east-1b"
    }

setup: terraform init && terraform apply -auto-approve

introduction: |
  A database should never be replaced by accident. A web server is replaced all the time: for a new
  image, or a new place in the network. What matters then is what goes with it, and how long the
  site is down.

  A bookshop's site runs on one EC2 instance, in one of two subnets. In this practice cloud an
  instance and its disk are records, and nothing boots. Terraform treats them as it would on AWS.

steps:
  - id: plan
    title: Plan a move
    text: |
      The instance has one disk, its root volume. Note the disk's id:

      ```sh run
      aws ec2 describe-volumes --query 'Volumes[].[VolumeId, AvailabilityZone]' --output text
      ```

      The zone `us-east-1a` is due for maintenance. In `main.tf`, move the instance to the subnet
      `b`, and plan. **Don't apply yet.**

      ```sh run
      terraform plan
      ```

      The plan is long, because nearly everything about a new instance is `(known after apply)`.
      The **Plan** panel picks out the line that forces the replacement. In the terminal, also find
      the block `root_block_device`, and read its `delete_on_termination`.
    hints:
      - |
        Change the instance's `subnet_id`, and leave `network.tf` alone.
      - |
        Write `subnet_id = aws_subnet.b.id`. To terminate an instance is to destroy it.
    success: An instance can't leave its subnet, so this "move" is a new instance with a new disk.
    checks:
      - quiz:
          question: Suppose that customers have uploaded files to the root disk. What becomes of them?
          options:
            - The disk moves to the new instance
            - The disk is kept, attached to nothing
            - The disk is deleted with the old instance
          answer: &deleted The disk is deleted with the old instance
        message: Find `delete_on_termination` in the plan. The value before the `->` is the old disk's.
      - plan:
          changes: {aws_instance.web: replace}
          only: true
          forces_replacement: {aws_instance.web: [subnet_id]}
      - ran: plan
    overtaken:
      - &in_b
        state: {resource: aws_instance.web, expect: {availability_zone: us-east-1b}}
      - &disk_in_b
        cloud:
          call: ec2.DescribeVolumes
          expect: {"Volumes[].AvailabilityZone": [us-east-1b]}
    solution:
      run: sed -i s/aws_subnet.a/aws_subnet.b/ main.tf && terraform plan
      answer: *deleted
    mistakes:
      - name: moves the subnet, and not the instance
        run: sed -i s/us-east-1a/us-east-1b/ network.tf && terraform plan
        answer: *deleted
        says: aws_subnet.a

  - id: gap
    title: Watch the gap
    text: |
      Apply, and watch the order of the messages. It takes about 20 seconds.

      ```sh run
      terraform apply
      ```

      From `Destroying...` to `Creation complete`, the shop has no server. On AWS that is minutes.
      And if the new instance fails to start, the old one is gone already.

      Look for the disk whose id you noted:

      ```sh run
      aws ec2 describe-volumes --query 'Volumes[].[VolumeId, AvailabilityZone]' --output text
      ```

      There is one disk, and it is another one. Keep whatever must last somewhere else: in a bucket,
      a database or a volume of its own.
    hints:
      - |
        Answer `yes`, and wait for `Apply complete!` before you press **Check**.
    success: The server is in the other zone. The move cost a disk, and some time with no site.
    checks:
      - *in_b
      - *disk_in_b
    solution:
      run: terraform apply -auto-approve
    mistakes:
      - name: only plans
        run: terraform plan
        says: [availability_zone, apply]

  - id: reverse
    title: Turn the order round
    text: |
      The maintenance is over, and the server is to go back to the subnet `a`. This time the site
      must stay up.

      A resource's `lifecycle` block changes how Terraform handles it. Give the instance one, with
      `create_before_destroy = true` in it. Change the subnet too, and plan. **Don't apply yet.**

      ```sh run
      terraform plan
      ```

      The `Plan:` line is the same as before. The difference is in the
      [symbol](article:plan-symbols), which reads from left to right:

      | Symbol | First | Then | In between |
      |---|---|---|---|
      | `-/+` | destroy the old | create the new | no server |
      | `+/-` | create the new | destroy the old | two servers |
    hints:
      - |
        It takes two edits, both in the instance's block. `lifecycle` alone changes nothing in the
        cloud, so it makes no plan.
      - |
        Set `subnet_id = aws_subnet.a.id`, and add this below it:

        ```hcl
        lifecycle {
          create_before_destroy = true
        }
        ```
    success: The plan says `+/-`. It is still a replacement, in the other order.
    checks:
      - quiz:
          question: What does `create_before_destroy` do for the files on the old root disk?
          options:
            - It copies them while both instances exist
            - "Nothing: they are still lost"
          answer: &lost "Nothing: they are still lost"
        message: The plan has the same two actions as before. Is either of them a copy?
      - plan:
          changes: {aws_instance.web: create-then-delete}
          only: true
          forces_replacement: {aws_instance.web: [subnet_id]}
      - ran: plan
    overtaken: &no_gap
      - calls: {made: [ec2.RunInstances, ec2.TerminateInstances], in_order: true}
        message: The new instance must be created before the old one is destroyed. Apply a plan that says `+/-`.
      - state: {resource: aws_instance.web, expect: {availability_zone: us-east-1a}}
    solution:
      files:
        main.tf: |
          resource "aws_instance" "web" {
            ami           = "ami-785db401"
            instance_type = "t3.micro"
            subnet_id     = aws_subnet.a.id

            lifecycle {
              create_before_destroy = true
            }
          }
      run: terraform plan
      answer: *lost
    mistakes:
      - name: changes only the subnet
        run: sed -i s/aws_subnet.b/aws_subnet.a/ main.tf && terraform plan
        answer: *lost
        says: create_before_destroy

  - id: overlap
    title: Replace with no gap
    text: |
      Apply. This too takes about 20 seconds.

      ```sh run
      terraform apply
      ```

      Now `Creation complete` comes first. The old instance is then called a `deposed object`: it
      has lost its address to the new one, and waits to be destroyed. In **Cloud calls**,
      `RunInstances` comes before `TerminateInstances`.

      > [!NOTE] Running is not the same as ready
      > Terraform waits until AWS says that the instance is running, and not until the site
      > answers. A real shop also needs a load balancer that checks it.
    hints:
      - |
        Keep the `lifecycle` block, and make sure of the `+/-` before you type `yes`.
    success: There was a server at every moment. Had the new one failed to start, you would still have the old.
    checks: *no_gap
    solution:
      run: terraform apply -auto-approve
    mistakes:
      - name: takes the lifecycle setting out before the apply
        run: sed -i /create_before_destroy/d main.tf && terraform apply -auto-approve
        says: other way round

  - id: names
    title: When two can't exist at once
    setup: |
      cat > firewall.tf <<'END'
      resource "aws_security_group" "staff" {
        name        = "staff"
        description = "Temporary"
        vpc_id      = aws_vpc.shop.id

        lifecycle {
          create_before_destroy = true
        }
      }
      END
      terraform apply -auto-approve -target=aws_security_group.staff
    text: |
      Why is this order not the default? `firewall.tf` has a new security group, which uses it
      already. Change the group's `description` to `Staff access`. Even that forces a replacement.

      ```sh run
      terraform apply
      ```

      The plan is sound, but after your `yes` the apply fails with `InvalidGroup.Duplicate`. For a
      moment there would be two groups called `staff`, and AWS allows one.

      Mend it, and keep `create_before_destroy`. In place of `name`, a group can have a
      `name_prefix`, to which the provider adds an ending that is new each time. Then apply again.
    hints:
      - |
        The failed apply did no harm, as the old group was to go second. The new one only needs
        another name.
      - |
        Replace the line `name = "staff"` with `name_prefix = "staff-"`. A group can't have both.
    success: The old group and the new had different names, so they could exist side by side.
    checks:
      - calls: {made: [ec2.CreateSecurityGroup, ec2.DeleteSecurityGroup], in_order: true}
        message: The new group must be created while the old one exists, so it needs a name of its own.
      - state: {resource: aws_security_group.staff, expect: {description: Staff access}}
      - config:
          expect: {resource.aws_security_group.staff.lifecycle.create_before_destroy: true}
    solution:
      run: |
        sed -i 's/Temporary/Staff access/; s/name  *= "staff"/name_prefix = "staff-"/' firewall.tf
        terraform apply -auto-approve
    alternatives:
      - name: gives the new group another fixed name
        run: sed -i 's/Temporary/Staff access/; s/= "staff"/= "staff-2"/' firewall.tf && terraform apply -auto-approve
    mistakes:
      - name: keeps the name
        run: sed -i 's/Temporary/Staff access/' firewall.tf && terraform apply -auto-approve
        says: InvalidGroup.Duplicate
      - name: gives up create_before_destroy
        run: sed -i 's/Temporary/Staff access/; /create_before/d' firewall.tf && terraform apply -auto-approve
        says: other way round

recap: |
  `create_before_destroy` closes the gap in a replacement, if the old and the new can exist at
  once. It saves no data. For a resource that holds some, use `prevent_destroy`.

commands:
  terraform plan: Shows the order of a replacement, as `-/+` or `+/-`.
  aws ec2 describe-volumes: Lists the disks that exist.

concepts:
  create_before_destroy: A `lifecycle` setting. The new resource is created first, and the old one destroyed after it.
  Deposed object: The old resource, from when the new one takes its address until it is destroyed.
  name_prefix: The start of a name. The provider adds the rest, so that no two names clash.

format: 1
title: What an edit does to a container
summary: Change a comment, a setting, a port, a name and an image, and read each one's cost in the plan.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  docker: true
  workdir: bakery

introduction: |
  A small bakery wants a web page, for now on this machine only. You will serve it from an nginx
  container, and then edit its description five times. Each edit is a line or two, and they all
  look equally harmless. Some do nothing, and some destroy the container.

  The Docker daemon here is real, and yours alone. It has no internet, and offers the images
  `nginx` and `busybox`.

files:
  main.tf: |
    terraform {
      required_providers {
        docker = {
          source  = "kreuzwerker/docker"
          version = "~> 4.2"
        }
      }
    }

    provider "docker" {
      host = "unix:///var/run/docker.sock"
    }

    resource "docker_image" "nginx" {
      name         = "nginx:1.22"
      keep_locally = true
    }

    resource "docker_container" "web" {
      name  = "bakery"
      image = docker_image.nginx.image_id

      ports {
        internal = 80
        external = 8080
      }
    }
  status.sh: |
    #!/bin/sh
    # Monitoring runs this every minute, and raises the alarm unless it prints "running".
    docker container inspect --format '{{ .State.Status }}' bakery

steps:
  - id: review
    title: Review the first plan
    text: |
      The goal is **one site that only this machine can reach**. `main.tf` is someone's first
      try. Save its plan to a file, and read that:

      ```sh run
      terraform init && terraform plan -out=site.tfplan >/dev/null && terraform show site.tfplan
      ```

      It ends with `2 to add`, which is as it should be. But a count is no review. Find each of
      these, and compare it with the goal:

      | Question | Where to look |
      |---|---|
      | Which image, and what is the container's name? | `name`, in each resource |
      | Which port, and who can reach it? | `external` and `ip`, under `ports` |
      | Which Docker daemon gets them? | See the question below |

      You did not write `ip`, so the provider chose `0.0.0.0`: every network that the machine is
      on. Add `ip = "127.0.0.1"` to the `ports` block. Then save a new plan, and apply **that file**:

      ```sh run
      terraform plan -out=site.tfplan
      ```

      ```sh run
      terraform apply site.tfplan && curl -s localhost:8080 | grep title
      ```

      Terraform does not ask for `yes`. A bare `terraform apply` makes a new plan and asks. With a
      file it does just what you have already read.
    hints:
      - |
        The `ports` block needs three lines: `internal = 80`, `external = 8080` and
        `ip = "127.0.0.1"`.
      - |
        A saved plan does not follow your edits. If you applied the old one, plan and apply again.
      - |
        Search the plan for `docker.sock`, and then search `main.tf`.
    success: |
      nginx answers, and only on the loopback address. The plan knew what the provider would do.
      Only you knew what it was for.
    checks:
      - state: docker_container.web
      - docker:
          container: bakery
          expect:
            State.Running: true
            HostConfig.PortBindings."80/tcp"[0].HostIp: 127.0.0.1
      - http: http://localhost:8080/
      - quiz:
          question: Where can you see which Docker daemon the container is made on?
          options:
            - In the plan, beside the container's name
            - In the provider's settings, and not in the plan
            - In the plan's summary
          answer: &daemon In the provider's settings, and not in the plan
    solution:
      run: |
        grep -q 127.0.0.1 main.tf || sed -i '/external/a ip = "127.0.0.1"' main.tf
        terraform fmt
        terraform init
        terraform plan -out=site.tfplan
        terraform apply site.tfplan
      answer: *daemon
    mistakes:
      - name: edits the file, but applies the old plan
        run: |
          terraform init && terraform plan -out=site.tfplan
          sed -i '/external/a ip = "127.0.0.1"' main.tf
          terraform apply site.tfplan
        answer: *daemon
        says: [127.0.0.1, 0.0.0.0]

  - id: comment
    title: Add a comment
    text: |
      The next reader should know why that address is there. Put a comment, a line that starts
      with `#`, above `ip` in `main.tf`. Use the editor, or this command:

      ```sh run
      sed -i '/^ *ip *=/i\    # Only this machine may reach the site.' main.tf
      ```

      The file is now different from the one that you applied. What will the plan say? Make your
      prediction, then run it:

      ```sh run
      terraform plan
      ```

      Terraform does not compare files with older files. It works out which resources the
      configuration asks for, reads the real ones from Docker, and compares those.
    hints:
      - Save the file, and run the plan after your last edit.
      - |
        If the plan has changes, the `#` has swallowed a line of code. Give the comment a line of
        its own.
    success: No changes. Comments, blank lines and the order of blocks are for people.
    checks:
      - file: {path: main.tf, content: {matches: '(^|\s)(#|//|/\*)'}}
        message: Add a comment to `main.tf`.
      - plan: {exit_code: 0}
      - ran: plan
      - quiz:
          question: Why is there nothing to do?
          options:
            - The container is still what the configuration asks for
            - Terraform saves small edits up for the next real change
            - The plan was read from site.tfplan
          answer: &still The container is still what the configuration asks for
    solution:
      run: |
        sed -i '/^ *ip *=/i\    # Only this machine may reach the site.' main.tf
        terraform plan
      answer: *still
    mistakes:
      - name: turns the line itself into a comment
        run: sed -i 's/^ *ip *=/# &/' main.tf && terraform plan
        answer: *still
        says: replace

  - id: update
    title: Change a setting in place
    text: |
      First give the container something to lose. Write today's orders into it, and note its id:

      ```sh run
      docker exec bakery sh -c 'echo "12 rye loaves" > /usr/share/nginx/html/orders.txt'
      curl localhost:8080/orders.txt; docker ps
      ```

      That file is in the container's **writable layer**. It is in neither the image nor `main.tf`.

      The site should come back after a reboot. Add this line to the container, under its `name`:

      ```hcl
      restart = "unless-stopped"
      ```

      Will the orders survive? Read the [symbol](article:plan-symbols) before the resource, then
      answer `yes`:

      ```sh run
      terraform apply
      ```

      ```sh run
      curl localhost:8080/orders.txt; docker ps
      ```
    hints:
      - |
        `restart` belongs to `docker_container.web` itself, outside the `ports` block.
      - |
        If `orders.txt` gives a 404, the file was never written or the container was replaced. Run
        the first command again.
    success: |
      `~`, an update in place. Docker can change this setting on a running container, so the id and
      the orders are the same.
    checks:
      - state:
          resource: docker_container.web
          expect: {restart: unless-stopped}
      - http:
          url: http://localhost:8080/orders.txt
          body: {contains: rye}
        message: Write the orders into the container, with this step's first command.
      - quiz:
          question: Which symbol stood before `resource "docker_container" "web"`?
          options: ["+", "~", "-/+"]
          answer: "~"
    solution:
      run: |
        docker exec bakery sh -c 'echo "12 rye loaves" > /usr/share/nginx/html/orders.txt'
        grep -q restart main.tf || sed -i '/"bakery"/a restart = "unless-stopped"' main.tf
        terraform fmt
        terraform apply -auto-approve
      answer: "~"
    mistakes:
      - name: changes the setting with Docker, and not in the file
        run: |
          docker exec bakery sh -c 'echo "12 rye loaves" > /usr/share/nginx/html/orders.txt'
          docker update --restart unless-stopped bakery
        answer: "~"
        says: restart

  - id: port
    title: Change the port
    text: |
      Another program needs port 8080. In `main.tf`, change `external` to `8081`. This edit is
      smaller than the last one. Will the orders survive it?

      ```sh run
      terraform apply
      ```

      Before you answer, find these lines:

      ```plan
        # docker_container.web must be replaced
      -/+ resource "docker_container" "web" {
            ~ ports {
                ~ external = 8080 -> 8081 # forces replacement
              }
          }
      ```

      Docker fixes a container's ports when it creates it. So the provider must stop and delete
      this one, and start another from the image. The orders are only practice, so answer `yes`,
      and look:

      ```sh run
      curl localhost:8081/orders.txt; docker ps
      ```

      > [!WARNING] The plan did not mention the orders
      > Terraform has never heard of that file. `must be replaced` is all the warning that you get.
      > Data that matters belongs in a volume or a database.
    hints:
      - |
        Change `external`, the port on the machine. `internal` is where nginx listens inside the
        container, and stays 80.
    success: A new process, a new id and an empty writable layer, for one changed digit.
    checks:
      - state:
          resource: docker_container.web
          expect: {"ports[0].external": 8081, "ports[0].internal": 80}
      - http: http://localhost:8081/
      - quiz:
          question: What did the replacement change, besides the port?
          options:
            - The container's id
            - The files written into the container
            - The container's name
            - The image
          answer: &lost [The container's id, The files written into the container]
    solution:
      run: sed -i s/8080/8081/ main.tf && terraform apply -auto-approve
      answer: *lost
    mistakes:
      - name: changes the port inside the container
        run: sed -i 's/= 80$/= 8081/' main.tf && terraform apply -auto-approve
        answer: *lost
        says: external

  - id: name
    title: Change the name
    text: |
      A colleague wants the container called `bakery-shop`. That sounds like a matter of taste.
      Change the container's `name`, leave the label `"web"` as it is, and plan:

      ```sh run
      terraform plan
      ```

      The plan still speaks of `docker_container.web`. That is the resource's **address**, by which
      Terraform knows it. `name` is how Docker knows it, and this provider changes it by replacing
      the container.

      There is a second cost, which no plan shows. Who else knows the container by its name?

      ```sh run
      grep -w bakery *.sh; ./status.sh
      ```

      At work, that may be a reason to refuse the rename, or to announce it first. Here, go ahead:
      apply the new name, and change `status.sh` so that it still prints `running`.
    hints:
      - |
        `bakery` must become `bakery-shop` in two files: `main.tf` and `status.sh`.
      - |
        Run `terraform apply`, then `./status.sh`.
    success: The container is renamed, and monitoring has not woken anybody.
    checks:
      - state:
          resource: docker_container.web
          expect: {name: bakery-shop}
      - script: {run: sh status.sh, stdout: running}
        message: Monitoring must find the container under its new name. Try `./status.sh`.
      - quiz:
          question: You changed `name`. What became of the address `docker_container.web`?
          options:
            - It stayed, and now stands for a new container
            - It stayed, and so did the container
            - It became docker_container.bakery-shop
          answer: &stayed It stayed, and now stands for a new container
    solution:
      run: |
        sed -i 's/"bakery"/"bakery-shop"/' main.tf
        sed -i 's/ bakery$/ bakery-shop/' status.sh
        terraform apply -auto-approve
      answer: *stayed
    mistakes:
      - name: forgets the monitoring script
        run: sed -i 's/"bakery"/"bakery-shop"/' main.tf && terraform apply -auto-approve
        answer: *stayed
        says: No such container

  - id: image
    title: Take a mixed change apart
    setup: |
      cp main.tf main.tf.before
      sed -i -E \
        -e '1i # The bakery site. Read the plan before you apply it.\n' \
        -e '/^provider /i # The daemon on this machine.' \
        -e '/^resource "docker_image"/i # A stock web server.' \
        -e '/^resource "docker_container"/i # What customers see.' \
        -e 's/"nginx:[^"]*"/"nginx:latest"/' main.tf
    text: |
      Your colleague has edited `main.tf`, with the note "only added some comments". You know what
      comments do to a plan. Check:

      ```sh run
      terraform plan -no-color | grep -E '^  # |forces replacement|^Plan|No changes'
      ```

      Two resources would be replaced. Every action in a plan has a cause, so go through the edit
      line by line:

      ```sh run
      diff main.tf.before main.tf
      ```

      A comment changes what a reader knows. An image decides what runs: who built it, for which
      platform, and how it behaves. And `latest` may be another image tomorrow. Such a change needs
      a review of its own.

      Keep the comments, put the image back to `nginx:1.22`, and plan until there are no changes.
    hints:
      - |
        Look at `name` in `docker_image.nginx`.
      - |
        If you have already applied your colleague's version, put `nginx:1.22` back and apply once
        more. Then run the plan.
    success: The comments are in, and the image is still the one that you chose.
    checks:
      - state:
          resource: docker_image.nginx
          expect: {name: "nginx:1.22"}
      - file: {path: main.tf, content: {contains: Read the plan before you apply it}}
        message: Keep your colleague's comments. **Restart this step** brings them back.
      - plan: {exit_code: 0}
      - ran: plan
      - quiz:
          question: No argument of the container was edited. Why would it have been replaced?
          options:
            - Its image argument refers to the resource that was changed
            - A comment was put above it
            - Terraform replaces every resource when one is replaced
          answer: &refers Its image argument refers to the resource that was changed
    solution:
      run: sed -i s/nginx:latest/nginx:1.22/ main.tf && terraform plan
      answer: *refers
    alternatives:
      - name: applies first, then goes back
        run: |
          terraform apply -auto-approve
          sed -i s/nginx:latest/nginx:1.22/ main.tf
          terraform apply -auto-approve && terraform plan
        answer: *refers
    mistakes:
      - name: takes the colleague's word
        run: terraform apply -auto-approve && terraform plan
        answer: *refers
        says: nginx:1.22
      - name: throws the whole edit away
        run: cp main.tf.before main.tf && terraform plan
        answer: *refers
        says: comments

recap: |
  The size of an edit says nothing about its cost. The provider decides that, and the plan tells you.

  | You changed | The plan | The container |
  |---|---|---|
  | A comment | No changes | Untouched |
  | `restart` | `~` | The same one, with its files |
  | A port, the name or the image | `-/+` | A new one, with a new id and none of its files |

  Two things were in no plan: which daemon it was for, and who relies on a name.

commands:
  terraform plan -out=FILE: Saves the plan that it shows.
  terraform show FILE: Shows a saved plan again.
  terraform apply FILE: Carries out that plan, without asking.
  docker ps: Lists the running containers, with their ids and ports.

concepts:
  Writable layer: The files that a container has added to its image. They go when it goes.
  Address: Terraform's name for a resource, such as `docker_container.web`. No argument changes it.
  Bind address: Who can reach a published port. `127.0.0.1` is this machine, and `0.0.0.0` is anyone.

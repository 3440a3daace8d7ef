format: 1
title: What a plan does not promise
summary: Lose a port between plan and apply, recover, and find a broken page behind a clean plan.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  docker: true
  workdir: bakery

introduction: |
  A plan that you have read and approved says what Terraform will try. It does not say that the
  world will hold still, or that the result will work.

  In this lesson a good plan takes the bakery's site down, and a clean plan hides two faults of a page.
  The site is running on port 8080, and its folder is a Git repository.

files:
  .gitignore: |
    .terraform/
    *.tfstate*
    secrets.auto.tfvars
  terraform.tfvars: |
    port = 8080
  secrets.auto.tfvars: |
    till_password = "sourdough-7"
  variables.tf: |
    variable "port" {
      type = number
    }

    variable "till_password" {
      type      = string
      sensitive = true
    }
  main.tf: |
    terraform {
      required_providers {
        docker = {
          source  = "kreuzwerker/docker"
          version = "~> 4.2"
        }
      }
    }

    resource "docker_image" "nginx" {
      name         = "nginx:1.22"
      keep_locally = true
    }

    resource "docker_container" "web" {
      name  = "bakery"
      image = docker_image.nginx.image_id
      env   = ["TILL_PASSWORD=${var.till_password}"]

      ports {
        internal = 80
        external = var.port
        ip       = "127.0.0.1"
      }

      upload {
        file    = "/usr/share/nginx/html/index.html"
        content = file("site/index.html")
      }

      upload {
        file    = "/usr/share/nginx/menu.html"
        content = file("site/menu.html")
      }
    }
  site/index.html: |
    <meta charset="utf-8">
    <h1>The bakery</h1>
    <a href="/menu.html">Today's menu</a>
  site/menu.html: |
    <meta charset="utf-8">
    <h1>Menu</h1>
    <p>Rye loaf</p>
    <p>CrÃ¨me brÃ»lÃ©e</p>

setup: |
  terraform init && terraform apply -auto-approve
  git init -q && git add . && git commit -qm "Describe the site" && git tag start

steps:
  - id: save
    title: Save a plan, and look inside
    text: |
      The site is to move to port 8081 tonight. Set `port = 8081` in `terraform.tfvars`, and save the
      plan for review. **Don't apply it yet.**

      ```sh run
      terraform plan -out=move.tfplan
      ```

      The container is given a password, and the plan does not print it. Does that make the file
      safe to share? Ask it for its variables:

      ```sh run
      terraform show -json move.tfplan | jq .variables
      ```

      To be applied later, the file must hold every value that went into it, with copies of the
      configuration and the state. Treat it like the state, even in a project with no secrets yet.
      See what Git makes of it:

      ```sh run
      git status --short
      ```

      Add a line to `.gitignore` that keeps every `.tfplan` file out of the repository.
    hints:
      - |
        The line is `*.tfplan`. Afterwards, `git status --short` no longer lists the plan.
      - |
        If you saved the plan before you changed the port, save it again.
    success: The plan is saved, and Git will not pick it up.
    checks:
      - plan:
          file: move.tfplan
          changes: {docker_container.web: replace}
          after: {docker_container.web: {"ports[0].external": 8081}}
      - &ignored
        file: {path: .gitignore, content: {matches: '^(\*\*/)?\*\.?tfplan\*?\s*$'}}
        message: Add the line `*.tfplan` to `.gitignore`.
      - &password
        quiz:
          question: Which password does the plan file hold?
          answer: sourdough-7
    overtaken:
      - state:
          resource: docker_container.web
          expect: {"ports[0].external": 8081}
      - *ignored
      - *password
    solution:
      run: |
        echo 'port = 8081' > terraform.tfvars
        terraform plan -out=move.tfplan
        echo '*.tfplan' >> .gitignore
      answer: sourdough-7
    alternatives:
      - name: applies early
        run: |
          echo 'port = 8081' > terraform.tfvars && terraform apply -auto-approve
          echo '*.tfplan' >> .gitignore
        answer: sourdough-7
    mistakes:
      - name: saves the plan before the edit
        run: |
          terraform plan -out=move.tfplan && echo 'port = 8081' > terraform.tfvars
          echo '*.tfplan' >> .gitignore
        answer: sourdough-7
        says: docker_container.web

  - id: taken
    title: Apply it, some hours later
    # Whoever has applied early, or lost the site by resuming, gets it back on 8080 with a new plan.
    setup: |
      if ! docker port bakery | grep -q ':8080$'; then
        git restore --source start main.tf variables.tf site
        echo 'port = 8081' > terraform.tfvars
        terraform apply -auto-approve -var port=8080
      fi
      terraform plan -out=move.tfplan
      docker rm --force reports
      docker run --detach --name reports --publish 127.0.0.1:8081:80 nginx:1.22
    text: |
      It is evening. The site is still on port 8080, `move.tfplan` has been approved, and other
      people have been working on this machine all day. Carry out the plan:

      ```sh run
      terraform apply move.tfplan
      ```

      Read the output from the top, and note how far it got. Then try the old address, and look at
      the container:

      ```sh run
      curl -sS localhost:8080; docker ps --all --filter name=bakery
      ```

      Nothing was wrong with the plan. But planning reserves no port, and does not even try it. Docker
      finds out when it starts the container, and a replacement has destroyed the old one by then.
    hints:
      - This apply is meant to fail. Look for `port is already allocated`.
    success: An approved plan is a permitted attempt. Terraform does not roll back one that fails.
    checks:
      - ran: {command: apply, error: port is already allocated}
      - &outage
        quiz:
          question: Where is the bakery's site after that error?
          options:
            - Still on port 8080
            - On port 8081
            - Nowhere, as the old container was destroyed first
          answer: &nowhere Nowhere, as the old container was destroyed first
    overtaken:
      - state:
          resource: docker_container.web
          expect: {"ports[0].external": {not: 8080}}
      - *outage
    solution:
      run: terraform apply move.tfplan
      answer: *nowhere
    alternatives:
      - name: sees it coming, and picks another port
        run: echo 'port = 8082' > terraform.tfvars && terraform apply -auto-approve
        answer: *nowhere
    mistakes:
      - name: plans again, and expects the plan to warn
        run: terraform plan
        answer: *nowhere
        says: apply

  - id: recover
    title: Find the new fact, then recover
    text: |
      The first urge is to try again. Do:

      ```sh run
      terraform apply move.tfplan
      ```

      `Saved plan is stale`. The failed apply changed the state, so the plan describes a world that
      is gone. That refusal protects you. Never edit the state to get past it.

      Start from what you did not know when you planned. Who has the port?

      ```sh run
      docker ps
      ```

      That container is somebody's work, so leave it running. Set `port = 8082` in
      `terraform.tfvars`, and apply without a file, which makes a new plan:

      ```sh run
      terraform apply
      ```

      The plan calls your container `tainted`: it was created but never started, so Terraform will
      replace it.
    hints:
      - Look for `8081` in the column `PORTS`, and read that row's name.
      - |
        If you stopped the other container, move the site to 8082 and then run `docker start reports`.
        If it is gone, press **Restart this step**.
    success: The site is back on port 8082, and the neighbour never noticed.
    checks:
      - docker:
          container: reports
          expect: {State.Running: true}
        message: >-
          The other container must keep running. Start it again, or press **Restart this step** if it
          is gone.
      - state:
          resource: docker_container.web
          expect: {"ports[0].external": 8082}
      - http: {url: "http://localhost:8082/", body: {contains: bakery}}
      - quiz:
          question: What is the name of the container that took port 8081?
          answer: reports
    solution:
      run: echo 'port = 8082' > terraform.tfvars && terraform apply -auto-approve
      answer: reports
    mistakes:
      - name: takes the port by force
        run: docker rm --force reports && terraform apply -auto-approve
        answer: reports
        says: keep running
      - name: only tries again
        run: terraform apply -auto-approve
        answer: reports
        says: 8082

  - id: route
    title: A clean plan, and a missing page
    text: |
      A customer says that the menu does not open. Ask Terraform, and then ask the site:

      ```sh run
      terraform plan -no-color | grep -E '^Plan|No changes'
      curl -i localhost:8082/menu.html
      ```

      `No changes` and `404 Not Found` are both true. The container is exactly what you described,
      and the description is wrong. Where did nginx look?

      ```sh run
      docker logs bakery 2>&1 | grep error
      ```

      Compare that path with the `upload` blocks in `main.tf`. Mend the file, apply, and ask for the
      page again.
    hints:
      - |
        nginx serves the folder `/usr/share/nginx/html`. One `upload` misses it.
      - |
        The menu's `file` must be `/usr/share/nginx/html/menu.html`. A copy made by hand inside the
        container would go with the next replacement.
    success: The menu opens. It took a request to find that out.
    checks:
      - http: {url: "http://localhost:8082/menu.html", body: {contains: Rye loaf}}
      - state:
          resource: docker_container.web
          expect: {"upload[].file": {contains: /usr/share/nginx/html/menu.html}}
        message: Mend the path in `main.tf` and apply, so that the next container has the page too.
      - quiz:
          question: What does `No changes` prove?
          options:
            - The resources match the configuration
            - The application works
            - The configuration is what you meant
          answer: &match The resources match the configuration
    solution:
      run: sed -i 's|nginx/menu|nginx/html/menu|' main.tf && terraform apply -auto-approve
      answer: *match
    mistakes:
      - name: applies again, and hopes
        run: terraform apply -auto-approve
        answer: *match
        says: html/menu.html
      - name: copies the page inside the container
        run: docker exec bakery cp /usr/share/nginx/menu.html /usr/share/nginx/html/
        answer: *match
        says: next container

  - id: content
    title: A 200, and a garbled page
    text: |
      The plan is clean and the status is 200. Is the page right? Read it:

      ```sh run
      curl localhost:8082/menu.html
      ```

      Someone once opened the file in the wrong encoding and saved it. Terraform delivered those bytes
      faithfully. Correct the dessert in `site/menu.html`:

      ```html file=site/menu.html
      <meta charset="utf-8">
      <h1>Menu</h1>
      <p>Rye loaf</p>
      <p>Crème brûlée</p>
      ```

      It is only a spelling fix, so `-auto-approve` is tempting. Decide first what you would allow,
      then see what the plan asks for:

      ```sh run
      terraform apply
      ```

      An `upload` happens when a container is created, so three letters cost a replacement. That is
      acceptable here, and now you have decided so. Answer `yes`, and finish as a deployment should,
      with a test of the content:

      ```sh run
      curl -fsS localhost:8082/menu.html | grep 'Crème brûlée'
      ```
    hints:
      - |
        The container has its own copy of the page. Saving the file changes nothing until you apply.
    success: The plan is clean and the page is right. Each needed a check of its own.
    checks:
      - http: {url: "http://localhost:8082/menu.html", body: {contains: Crème brûlée}}
      - plan: {exit_code: 0}
      - quiz:
          question: What would `-auto-approve` have changed?
          options:
            - The container would have been updated in place
            - The same replacement, with no chance to say no
            - Terraform would have refused to destroy anything
          answer: &unasked The same replacement, with no chance to say no
    solution:
      files: &menu
        site/menu.html: |
          <meta charset="utf-8">
          <h1>Menu</h1>
          <p>Rye loaf</p>
          <p>Crème brûlée</p>
      run: terraform apply -auto-approve
      answer: *unasked
    mistakes:
      - name: saves the file, and does not apply
        files: *menu
        answer: *unasked
        says: Crème brûlée

recap: |
  Three questions, and each has its own way to an answer:

  | Question | Ask |
  |---|---|
  | What will Terraform try? | The plan |
  | Did the world allow it? | The apply's output, read to the end |
  | Does it work? | A request, and a look at what comes back |

  When an apply fails, find out what has changed since the plan, and make a new one.

commands:
  terraform show -json FILE: Prints all that a saved plan holds, secrets included.
  docker ps --all: Lists containers, also those that are not running.
  docker logs NAME: Shows what a container has printed.
  curl -fsS URL: Fetches a page, and fails if the server answers with an error.

concepts:
  Stale plan: A saved plan whose state has changed since. Terraform refuses it.
  Tainted: Created only in part. The next apply replaces it.

format: 1
title: The state, addresses and moved
summary: See one configuration give three plans, then reorganise it without touching the container.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  docker: true
  workdir: bakery

introduction: |
  A plan is made from three things: your **configuration**, the **state** that links each address
  to a real object, and what the Docker **daemon** says of those objects now.

  So far you have changed only the first. In this lesson the other two change. Then you rename a
  resource and move it into a module, while the same container keeps serving.

  The bakery's site is already running on port 8080.

files:
  providers.tf: &providers |
    terraform {
      required_providers {
        docker = {
          source  = "kreuzwerker/docker"
          version = "~> 4.2"
        }
      }
    }
  image.tf: |
    resource "docker_image" "nginx" {
      name         = "nginx:1.22"
      keep_locally = true
    }
  main.tf: |
    resource "docker_container" "web" {
      name  = "bakery"
      image = docker_image.nginx.image_id

      ports {
        internal = 80
        external = 8080
        ip       = "127.0.0.1"
      }
    }
  modules/site/providers.tf: *providers
  modules/site/main.tf: |
    variable "image" {
      type = string
    }

    resource "docker_container" "this" {
      name  = "bakery"
      image = var.image

      ports {
        internal = 80
        external = 8080
        ip       = "127.0.0.1"
      }
    }

setup: terraform init && terraform apply -auto-approve

steps:
  - id: copy
    title: Plan the same files in another folder
    text: |
      Here, everything agrees. Save the plan that says so:

      ```sh run
      terraform plan -out=here.tfplan
      ```

      Now copy the configuration, and nothing else, to a new folder. The files are the same, and so
      is the daemon. Will the plan be the same? `-chdir` runs a command in that folder.

      ```sh run
      mkdir -p ~/copy && cp *.tf ~/copy && terraform -chdir=../copy init >/dev/null
      terraform -chdir=../copy plan -no-color | grep -E '^  # |^Plan|No changes'
      ```

      It wants to create a container that is already running. Terraform does not search Docker for
      things that look like yours. It knows only what the folder's state lists, and the copy has no
      state.

      Could you carry the good plan over instead? Try:

      ```sh run
      terraform -chdir=../copy apply ../bakery/here.tfplan
      ```

      A saved plan belongs to one state at one moment. What travels between folders and machines is
      the configuration.
    hints:
      - Run the three blocks in order. The last one is meant to fail.
      - |
        Copy only the `.tf` files. If `terraform.tfstate` came along, delete it from `~/copy`.
    success: |
      Same files, another plan. When you discuss a plan, say which folder, which state and which
      daemon it came from.
    checks:
      - plan:
          dir: ../copy
          changes: {docker_container.web: create}
      - ran: {dir: ../copy, command: apply, error: does not match the given state}
      - state:
          resource: docker_container.web
          remember: {first: id}
      - quiz:
          question: Why does the copy want to create the container?
          options:
            - Its state does not list one
            - It talks to another daemon
            - Copying changed the files' dates
          answer: &unlisted Its state does not list one
    solution:
      run: |
        terraform plan -out=here.tfplan
        mkdir -p ~/copy && cp *.tf ~/copy
        terraform -chdir=../copy init
        terraform -chdir=../copy plan
        terraform -chdir=../copy apply ../bakery/here.tfplan
      answer: *unlisted
    alternatives:
      - name: applies in the copy, where the name is taken
        run: |
          terraform plan -out=here.tfplan
          mkdir -p ~/copy && cp *.tf ~/copy && cd ~/copy
          terraform init && terraform apply -auto-approve
          terraform apply ../bakery/here.tfplan
        answer: *unlisted
    mistakes:
      - name: copies the state too
        run: |
          cp -r . ~/copy && cd ~/copy && terraform plan
        answer: *unlisted
        says: docker_container.web

  - id: removed
    title: Remove the container by hand
    text: |
      This time, leave the files and the state alone, and change the third thing. Play someone who
      is tidying up:

      ```sh run
      docker rm --force bakery
      ```

      Does Terraform know? Ask the state first, and then make a plan:

      ```sh run
      terraform state list
      terraform plan -no-color | grep -E 'Refreshing|^  # |^Plan|No changes'
      ```

      The state still lists the container, since nothing told it otherwise. But a plan begins with
      `Refreshing state`: it asks Docker about each id. The image is there and the container is not,
      so this third plan has `1 to add`.

      Bring the site back:

      ```sh run
      terraform apply
      ```
    hints:
      - Remove the container first, then apply and answer `yes`.
      - |
        A container that you start with `docker run` is not the one in the state, even with the same
        name. Remove it, and let Terraform make its own.
    success: The site is back, in a new container. Nobody had to edit the state.
    checks:
      - docker: {container: "{{ first }}", absent: true}
        message: Remove the container with `docker rm --force bakery`.
      - state: docker_container.web
      - http: http://localhost:8080/
      - quiz:
          question: When did Terraform find out that the container was gone?
          options:
            - As soon as it was removed
            - When the state was listed
            - When the plan asked Docker
          answer: &asked When the plan asked Docker
    solution:
      run: docker rm --force bakery; terraform apply -auto-approve
      answer: *asked
    mistakes:
      - name: starts another by hand
        run: docker rm --force bakery; docker run -d --name bakery -p 127.0.0.1:8080:80 nginx:1.22
        answer: *asked
        says: does not exist

  - id: rename
    title: Rename the block
    text: |
      `web` is a vague label. In `main.tf`, change the first line to this, and nothing else:

      ```hcl
      resource "docker_container" "site" {
      ```

      Docker never sees that word, so you might expect no changes. Plan, and **don't apply**:

      ```sh run
      terraform plan -no-color | grep -E '^  # |^Plan|No changes'
      ```

      You changed the resource's address. The state has a `docker_container.web` that the
      configuration no longer asks for, and the configuration has a `docker_container.site` that
      the state has never heard of. Nothing links the two.

      It is worse than a replacement, which has an order. These two actions may run at once, and
      then the new container finds its name still taken.
    hints:
      - |
        Change the second word in quotes on the `resource` line. `name = "bakery"` stays.
      - |
        If you applied and got a `Conflict`, you have seen that race. The next step undoes it.
    success: One to add and one to destroy, for a word that Docker never sees.
    checks:
      - plan:
          changes: {docker_container.site: create, docker_container.web: delete}
      - ran: plan
      - &two_resources
        quiz:
          question: What does Terraform make of the new label?
          options:
            - One resource is gone, and another is new
            - One resource needs an update in place
            - Nothing, as the arguments are the same
          answer: &gone_and_new One resource is gone, and another is new
    overtaken:
      - any:
          - state: {resource: docker_container.web, absent: true}
          - plan: {changes: {docker_container.site: move}}
      - config: {expect: {resource.docker_container.site: {exists: true}}}
      - *two_resources
    solution:
      run: sed -i 's/"web"/"site"/' main.tf && terraform plan
      answer: *gone_and_new
    alternatives:
      - name: applies early
        run: sed -i 's/"web"/"site"/' main.tf && terraform apply -auto-approve
        answer: *gone_and_new
    mistakes:
      - name: changes the container's name instead
        run: sed -i 's/"bakery"/"site"/' main.tf && terraform plan
        answer: *gone_and_new
        says: docker_container.site

  - id: moved
    title: Say that it moved
    # Whoever has applied early, or lost the container by resuming, gets one at the old address.
    setup: |
      if ! { terraform state show docker_container.web && docker exec bakery true; }; then
        terraform apply -auto-approve -parallelism=1 || terraform apply -auto-approve
        terraform state mv docker_container.site docker_container.web || true
      fi
      docker exec bakery sh -c 'echo "12 rye loaves" > /usr/share/nginx/html/orders.txt'
    text: |
      The container has just taken an order, in `orders.txt`, so it must not be destroyed. Tell
      Terraform that the two addresses are one resource:

      ```hcl file=moved.tf
      moved {
        from = docker_container.web
        to   = docker_container.site
      }
      ```

      Note the container's id, and apply. What do you expect the summary of the plan to be?

      ```sh run
      docker ps; terraform apply
      ```

      ```plan
        # docker_container.web has moved to docker_container.site

      Plan: 0 to add, 0 to change, 0 to destroy.
      ```

      Answer `yes`, then compare the id and look for the order:

      ```sh run
      docker ps; curl localhost:8080/orders.txt; terraform state list
      ```
    hints:
      - |
        `from` is the old address and `to` is the new one. Neither has quotes.
      - |
        If the plan has anything to destroy, answer `no`. If the container is gone already,
        **Restart this step** brings back the very same one.
    success: The same container, at a new address.
    checks:
      - config:
          expect:
            moved: {contains: {from: docker_container.web, to: docker_container.site}}
        message: >-
          Write the `moved` block before you apply. If the container is gone already, press
          **Restart this step**.
      - state:
          resource: docker_container.site
          remember: {id: id}
      - &order
        http: {url: "http://localhost:8080/orders.txt", body: {contains: rye}}
        message: The order went with the old container. **Restart this step** brings both back.
      - &only_state
        quiz:
          question: What did this apply change?
          options: [Only the state, Only the container, Both]
          answer: Only the state
    overtaken:
      - state:
          resource: module.site.docker_container.this
          remember: {id: id}
      - *order
      - *only_state
    solution:
      files:
        moved.tf: |
          moved {
            from = docker_container.web
            to   = docker_container.site
          }
      run: terraform apply -auto-approve
      answer: Only the state
    mistakes:
      - name: applies without the block
        run: terraform apply -auto-approve
        answer: Only the state
        says: Restart this step
      - name: adds the block too late
        run: |
          terraform apply -auto-approve
          printf 'moved {\n from = docker_container.web\n to = docker_container.site\n}\n' > moved.tf
          terraform apply -auto-approve
        answer: Only the state
        says: [404, old container]

  - id: module
    title: Move it into a module
    text: |
      Sooner or later a resource moves into a module, and that changes its address too.
      `modules/site` describes the same container, under the label `this`. Call it in place of the
      resource:

      ```hcl file=main.tf
      module "site" {
        source = "./modules/site"
        image  = docker_image.nginx.image_id
      }
      ```

      A new module needs `init`. Then let the plan tell you the new address:

      ```sh run
      terraform init >/dev/null && terraform plan -no-color | grep -E '^  # |^Plan|No changes'
      ```

      Now it is your turn. Add a second `moved` block to `moved.tf`, plan until there is nothing to
      destroy, and apply.

      > [!TIP] Keep the first block
      > A state that has not been applied lately may still say `web`. Terraform follows the chain.
    hints:
      - |
        `from` is what the plan would destroy, and `to` is what it would create.
      - |
        The new address is `module.site.docker_container.this`.
    success: Three addresses, one container, and not a second without the site.
    checks:
      - docker:
          container: "{{ id }}"
          expect: {State.Running: true}
      - state:
          resource: module.site.docker_container.this
          expect: {id: "{{ id }}"}
      - quiz:
          question: Which of these edits need a `moved` block?
          options:
            - Changing a resource's label
            - Putting a resource into a module
            - Putting a resource into another file of the same folder
            - Changing a container's name argument
          answer: &need_moved [Changing a resource's label, Putting a resource into a module]
    solution:
      files:
        main.tf: &module |
          module "site" {
            source = "./modules/site"
            image  = docker_image.nginx.image_id
          }
        moved.tf: |
          moved {
            from = docker_container.web
            to   = docker_container.site
          }

          moved {
            from = docker_container.site
            to   = module.site.docker_container.this
          }
      run: terraform init && terraform apply -auto-approve
      answer: *need_moved
    mistakes:
      - name: trusts the first block to cover it
        files: {main.tf: *module}
        run: terraform init && terraform apply -auto-approve
        answer: *need_moved
        says: no container

  - id: root
    title: Stop at a plan that does not fit the goal
    setup: |
      mkdir -p ~/staging && cd ~/staging
      cp ~/bakery/modules/site/providers.tf .
      printf 'resource "docker_network" "staging" {\n  name = "staging"\n}\n' >main.tf
      git init -q && git add main.tf providers.tf && git commit -qm "Describe staging"
      terraform init && terraform apply -auto-approve
      cat >main.tf <<'END'
      resource "docker_container" "preview" {
        name  = "preview"
        image = "nginx:1.22"

        ports {
          internal = 80
          external = 8090
          ip       = "127.0.0.1"
        }
      }
      END
    text: |
      A colleague asks you to approve a plan: "It adds a preview container to the bakery. One to add,
      as expected." They ran it like this:

      ```sh run
      terraform -chdir=../staging plan -no-color | grep -E '^  # |^Plan|No changes'
      ```

      Write a review that starts from the goal, and that someone who reads no Terraform could follow:

      | | |
      |---|---|
      | Goal | The bakery gets one more container, on a loopback port |
      | Allowed | Create that container |
      | The plan also | Destroys the network of another environment |

      One action that the goal does not explain is enough to stop. Look for the cause:

      ```sh run
      git -C ~/staging --no-pager diff
      ```

      Put things right. The preview belongs in `~/bakery`, applied there, and `~/staging` should have
      nothing to change.
    hints:
      - |
        Save the colleague's work first: `cp ~/staging/main.tf ~/bakery/preview.tf`.
      - |
        `git -C ~/staging restore main.tf` brings the network's description back. Then apply in
        `~/bakery`.
      - |
        If you have applied in `~/staging`, restore its file and apply there again before you apply
        in `~/bakery`.
    success: The preview runs, and staging has its network. The count was right and the folder was wrong.
    checks:
      - docker: {network: staging}
      - state: docker_container.preview
      - plan: {dir: ../staging, exit_code: 0}
      - quiz:
          question: Why did the plan want to destroy the network?
          options:
            - It was in that folder's state, and no longer in its files
            - The new container needed the network's port
            - Terraform removes whatever Docker is not using
          answer: &wrong_root It was in that folder's state, and no longer in its files
    solution:
      run: |
        cp ~/staging/main.tf preview.tf
        git -C ~/staging restore main.tf
        terraform apply -auto-approve
      answer: *wrong_root
    alternatives:
      - name: approves it, then repairs the damage
        run: |
          terraform -chdir=../staging apply -auto-approve
          cp ~/staging/main.tf preview.tf && git -C ~/staging restore main.tf
          terraform -chdir=../staging apply -auto-approve && terraform apply -auto-approve
        answer: *wrong_root
    mistakes:
      - name: approves it
        run: terraform -chdir=../staging apply -auto-approve
        answer: *wrong_root
        says: no network
      - name: leaves the trap for the next person
        run: cp ~/staging/main.tf preview.tf && terraform apply -auto-approve
        answer: *wrong_root
        says: docker_network.staging

recap: |
  One configuration gave three plans:

  | The state | Docker | The plan |
  |---|---|---|
  | Lists both resources | Has both | No changes |
  | Is empty | Is not asked about them | 2 to add |
  | Lists both resources | Has lost the container | 1 to add |

  The state finds an object by its address. When you change an address, say so with `moved`. When
  a plan surprises you, first check which folder you are in.

commands:
  terraform -chdir=DIR plan: Plans in another folder, with that folder's state.
  terraform state list: Lists the addresses in the state, without asking Docker.

concepts:
  Root: The folder that Terraform runs in. Each has a state of its own.
  Refresh: The start of a plan, when the provider reads each object that the state lists.
  moved: A block that gives an object in the state a new address, and leaves the object alone.

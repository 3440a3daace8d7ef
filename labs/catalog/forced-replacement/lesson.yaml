format: 1
title: Lose a database, then protect it
summary: Change one word and lose a table's rows. Then put two locks on it, so that it can't happen again.
language: en
minutes: 25
allow: [solution, skip]

sandbox:
  services: [dynamodb, rds]
  workdir: bookshop

files:
  main.tf: |
    resource "aws_dynamodb_table" "orders" {
      name         = "orders"
      billing_mode = "PAY_PER_REQUEST"
      hash_key     = "id"

      attribute {
        name = "id"
        type = "S"
      }
    }
  backup.json: |
    {
      "orders": [
        {"PutRequest": {"Item": {"id": {"S": "1001"}, "book": {"S": "Moby-Dick"}}}},
        {"PutRequest": {"Item": {"id": {"S": "1002"}, "book": {"S": "Frankenstein"}}}}
      ]
    }

setup: |
  terraform init
  terraform apply -auto-approve
  aws dynamodb batch-write-item --request-items "$(jq '.orders += [
    {PutRequest: {Item: {id: {S: "1003"}, book: {S: "Solaris"}}}}]' backup.json)"

introduction: |
  Some settings of a resource are fixed when it is created. If you change one, Terraform does not
  refuse. It destroys the resource and creates another, and tells you so in two words:
  `forces replacement`.

  A bookshop keeps its orders in a DynamoDB table. The rows in this practice cloud are really
  stored, and you are about to really lose them. This is the place to do that once.

steps:
  - id: plan
    title: Plan a harmless rename
    text: |
      Look at the orders, and note their numbers:

      ```sh run
      aws dynamodb scan --table-name orders --query 'Items[].[id.S, book.S]' --output text
      ```

      The team wants each name to start with the shop's. In `main.tf`, change the table's `name` to
      `bookshop-orders`, and plan. **Don't apply yet.**

      ```sh run
      terraform plan
      ```

      Find the [symbol](article:plan-symbols) before `resource`, and the line that ends with
      `# forces replacement`. Then look for any mention of the three orders.
    hints:
      - |
        Change the `name` on the second line. The `"orders"` on the first is only Terraform's name
        for the block.
      - |
        Terraform manages the table. The application wrote the rows, and the state has no record
        of them.
    success: The plan says `must be replaced`. It does not warn of the rows, because Terraform does not know of them.
    checks:
      - quiz:
          question: What would this plan do with the three orders?
          options:
            - Copy them to the new table
            - Delete them with the old table
            - Stop with an error, as the table is not empty
          answer: &deleted Delete them with the old table
        message: Read `-/+` from left to right. Does the plan list any step between the two?
      - plan:
          changes: {aws_dynamodb_table.orders: replace}
          after: {aws_dynamodb_table.orders: {name: bookshop-orders}}
          forces_replacement: {aws_dynamodb_table.orders: [name]}
      - ran: plan
    overtaken:
      - &renamed
        state: {resource: aws_dynamodb_table.orders, expect: {name: bookshop-orders}}
      - &only_new
        cloud:
          call: dynamodb.ListTables
          expect: {TableNames: {contains: bookshop-orders, not: {contains: orders}}}
    solution:
      run: sed -i 's/= "orders"/= "bookshop-orders"/' main.tf && terraform plan
      answer: *deleted
    mistakes:
      - name: renames the block too
        run: sed -i 's/"orders"/"bookshop-orders"/' main.tf && terraform plan
        answer: *deleted
        says: aws_dynamodb_table.orders
      - name: expects the rows to move
        answer: Copy them to the new table
        says: between the two

  - id: lose
    title: Apply it anyway
    text: |
      Do what a person in a hurry does. Apply, and type `yes`.

      ```sh run
      terraform apply
      ```

      `Apply complete!`, in green, with no warning. Now look at the orders:

      ```sh run
      aws dynamodb scan --table-name bookshop-orders
      ```

      Open **Cloud calls**, and find what Terraform asked of AWS: `DeleteTable`, then `CreateTable`.
      Nothing was copied. To Terraform this is a success, since the table now matches its
      description.
    hints:
      - |
        This once, answer `yes` to a plan that says `1 to destroy`.
      - |
        The scan's `Count` is the number of rows.
    success: The table has its new name, and the shop has no orders.
    checks:
      - *renamed
      - *only_new
      - quiz:
          question: How many orders does the new table hold? Type a number.
          answer: ["0"]
        message: Run the scan, and read its `Count`.
    solution:
      run: terraform apply -auto-approve
      answer: "0"
    mistakes:
      - name: answers no
        run: echo no | terraform apply
        answer: "0"
        says: apply

  - id: undo
    title: Try to undo it
    text: |
      Your first thought will be to revert the change. Try it: put the name `orders` back in
      `main.tf`, and apply.

      ```sh run
      terraform apply
      ```

      ```sh run
      aws dynamodb scan --table-name orders
      ```

      That was a second replacement, and this is a third table. Old code brings back old settings,
      and never data. Only a backup does that, and you have last night's, in `backup.json`:

      ```sh run
      aws dynamodb batch-write-item --request-items file://backup.json
      ```

      Scan the table again, and compare it with the orders that you saw at first.
    hints:
      - |
        The backup writes to a table called `orders`. Apply the old name first, and restore second.
      - |
        At first there were three orders, numbered 1001 to 1003. Which is not in the table now?
    success: Two orders are back. The one that came in after the backup is gone for good.
    checks:
      - state: {resource: aws_dynamodb_table.orders, expect: {name: orders}}
      - &rows
        cloud:
          call: dynamodb.Scan
          with: {TableName: orders}
          expect: {"Items[].id.S": {contains: ["1001", "1002"]}}
        message: The table `orders` should hold the rows of `backup.json`. An apply does not bring them back.
      - quiz:
          question: What is the number of the order that is lost for good?
          answer: ["1003"]
        message: Compare a new scan with the one in the first step.
    solution:
      run: |
        sed -i 's/bookshop-orders/orders/' main.tf
        terraform apply -auto-approve
        aws dynamodb batch-write-item --request-items file://backup.json
      answer: "1003"
    mistakes:
      - name: only reverts the code
        run: sed -i 's/bookshop-orders/orders/' main.tf && terraform apply -auto-approve
        answer: "1003"
        says: does not bring them back

  - id: prevent
    title: Make Terraform refuse
    text: |
      People will skim plans again, so let Terraform stop them. Put this block inside the table's
      resource:

      ```hcl
      lifecycle {
        prevent_destroy = true
      }
      ```

      Test the lock. Change the `name` to `bookshop-orders` once more, and apply:

      ```sh run
      terraform apply
      ```

      ```plan
      Error: Instance cannot be destroyed
      ```

      It fails while planning, before it asks for a `yes`. If it does ask, the lock is not in place:
      answer `no`.

      Then put the name `orders` back. Until you do, every plan in this folder fails.
    hints:
      - |
        `lifecycle` goes between the resource's braces, beside `attribute` and not inside it.
      - |
        The order is: add the block, change the name, run `terraform apply` and see it fail, change
        the name back.
    success: The same mistake now ends in an error, and the orders are untouched.
    checks:
      - &kept
        calls: {not_made: dynamodb.DeleteTable}
        message: The table was destroyed again. The lock must be in place before you test it.
      - config:
          expect: {resource.aws_dynamodb_table.orders.lifecycle.prevent_destroy: true}
      - *rows
      - plan: {changes: {aws_dynamodb_table.orders: no-op}}
        message: Keep the lock, and put the name `orders` back, so that plans work again.
      - ran: {command: apply, error: Instance cannot be destroyed}
    solution:
      files: &locked
        main.tf: |
          resource "aws_dynamodb_table" "orders" {
            name         = "bookshop-orders"
            billing_mode = "PAY_PER_REQUEST"
            hash_key     = "id"

            attribute {
              name = "id"
              type = "S"
            }

            lifecycle {
              prevent_destroy = true
            }
          }
      run: terraform apply -auto-approve; sed -i 's/bookshop-orders/orders/' main.tf
    mistakes:
      - name: leaves the new name in the file
        files: *locked
        run: terraform apply -auto-approve
        says: put the name
      - name: tests the lock before adding it
        run: sed -i 's/= "orders"/= "bookshop-orders"/' main.tf && terraform apply -auto-approve
        says: destroyed again

  - id: protect
    title: Make AWS refuse
    text: |
      `prevent_destroy` is only a line in your file. Whoever deletes the whole resource block
      deletes the lock with it, and the next apply destroys the table. Nor does it stop anyone who
      goes straight to AWS.

      The second lock is kept by AWS itself. Add the argument `deletion_protection_enabled = true`
      to the table. Will that be a `~` or a `-/+`? Read the plan before you say `yes`.

      ```sh run
      terraform apply
      ```

      Once that is applied, try to delete the table behind Terraform's back:

      ```sh run
      aws dynamodb delete-table --table-name orders
      ```
    hints:
      - |
        This is an argument of the table, like `hash_key`. It does not go in `lifecycle`.
      - |
        Unlike `prevent_destroy`, it does nothing until it is applied.
    success: AWS refused. To destroy this table, someone must now take off two locks on purpose.
    checks:
      - *kept
      - state: {resource: aws_dynamodb_table.orders, expect: {deletion_protection_enabled: true}}
      - calls: {made: {call: dynamodb.DeleteTable, error: true}}
        message: Once the protection is applied, test it with `aws dynamodb delete-table`.
    solution:
      run: |
        sed -i '/hash_key/a deletion_protection_enabled = true' main.tf
        terraform fmt
        terraform apply -auto-approve
        aws dynamodb delete-table --table-name orders
    mistakes:
      - name: tests the protection before applying it
        run: |
          sed -i '/hash_key/a deletion_protection_enabled = true' main.tf
          aws dynamodb delete-table --table-name orders
        says: destroyed again

  - id: rds
    title: Find the one dangerous line
    # The provider takes 80 seconds to create a database, and none to import one.
    setup: |
      cat > customers.tf <<'END'
      resource "aws_db_instance" "customers" {
        identifier          = "bookshop-customers"
        db_name             = "bookshop"
        instance_class      = "db.t3.small"
        engine              = "postgres"
        allocated_storage   = 20
        username            = "app"
        apply_immediately   = true
        deletion_protection = true
        skip_final_snapshot = true
      }
      END
      aws rds create-db-instance --db-instance-identifier customers --db-name shop \
        --db-instance-class db.t3.micro --engine postgres --allocated-storage 20 \
        --master-username app --master-user-password practice-only \
        --auto-minor-version-upgrade --no-publicly-accessible --deletion-protection
      terraform import aws_db_instance.customers customers
    text: |
      The shop's customers are in PostgreSQL, on RDS. In `customers.tf`, a colleague has changed
      three of its settings:

      | Argument | Was | Is now |
      |---|---|---|
      | `identifier` | `customers` | `bookshop-customers` |
      | `db_name` | `shop` | `bookshop` |
      | `instance_class` | `db.t3.micro` | `db.t3.small` |

      Guess which of them forces a replacement. Then ask, as this plan is too long to skim:

      ```sh run
      terraform plan -no-color | grep -E 'replace|in-place|Plan:'
      ```

      Take back that one change, keep the other two, and plan until the database is updated in
      place. **There is no need to apply**, which would take over a minute.

      > [!NOTE] This database is only a record
      > The practice cloud runs no PostgreSQL, so it has no rows to lose. The plan is the one that
      > you would get on AWS, where a replacement gives you an empty database.
    hints:
      - |
        Two of the three look like renames. AWS can do only one of those to a database that exists.
      - |
        Set `db_name` back to `"shop"`, and plan again.
    success: The plan is a `~`. An argument's name does not tell you whether it forces a replacement, but the plan does.
    checks:
      - plan:
          changes: {aws_db_instance.customers: update}
          after:
            aws_db_instance.customers: &wanted
              identifier: bookshop-customers
              instance_class: db.t3.small
              db_name: shop
      - &same_database
        cloud:
          call: rds.DescribeDBInstances
          expect: {"DBInstances[].DBName": {contains: shop}}
      - ran: plan
    overtaken:
      - state: {resource: aws_db_instance.customers, expect: *wanted}
      - *same_database
    solution:
      run: sed -i 's/"bookshop"/"shop"/' customers.tf && terraform plan
    mistakes:
      - name: blames the identifier
        run: sed -i 's/"bookshop-customers"/"customers"/' customers.tf && terraform plan
        says: [replaced, db_name]
      - name: takes back both renames
        run: sed -i 's/"bookshop"/"shop"/; s/"bookshop-customers"/"customers"/' customers.tf && terraform plan
        says: identifier

recap: |
  A replacement keeps the description and loses the contents. Look for `forces replacement` in
  [every plan](article:reviewing-a-plan), put both locks on whatever holds data, and keep a backup.

  When a database truly needs a new fixed setting, add a second one beside it, copy the data, move
  the application over, and only then remove the first.

commands:
  terraform plan: Marks each argument that can't be changed in place with `forces replacement`.
  aws dynamodb scan: Lists a table's rows, which no plan shows.

concepts:
  Forced replacement: A change to a fixed setting destroys the resource, and creates an empty one.
  prevent_destroy: Makes any plan fail that would destroy the resource, while its block is in the file.
  Deletion protection: A setting of the resource itself. AWS refuses to delete it, whoever asks.

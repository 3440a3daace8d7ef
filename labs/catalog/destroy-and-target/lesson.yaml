format: 1
title: Destroy one thing, or everything
summary: Remove a resource for good, remove one for a while with -target, then take the whole site down.
language: en
minutes: 20
allow: [solution, skip]

sandbox:
  services: [s3, logs]
  workdir: festival

introduction: |
  Whatever you leave running goes on costing money, so taking things down is part of the job.
  Terraform has three ways to do it, and each means something different.

  You run the website of a weekend festival. It has a live bucket with a page in it, a preview
  bucket with a draft, and a log for debugging. By the end of this lesson none of them will be left.

files:
  main.tf: |
    resource "aws_s3_bucket" "site" {
      bucket = "festival-site"
    }

    resource "aws_s3_object" "page" {
      bucket  = aws_s3_bucket.site.id
      key     = "index.html"
      content = "Gates open at noon."
    }

    resource "aws_s3_bucket" "preview" {
      bucket = "festival-preview"
    }

    resource "aws_s3_object" "draft" {
      bucket  = aws_s3_bucket.preview.id
      key     = "index.html"
      content = "Gates open at eleven?"
    }

    resource "aws_cloudwatch_log_group" "debug" {
      name = "/festival/debug"
    }

setup: terraform init && terraform apply -auto-approve

steps:
  - id: remove
    title: Remove a resource for good
    text: |
      See what Terraform manages here:

      ```sh run
      terraform state list
      ```

      The site works, and nobody will need the debug log again. You could delete it in the AWS
      console, but the code would still ask for it, and the next apply would bring it back.

      So change what the code asks for. Take the log group out of `main.tf`, and apply:

      ```sh run
      terraform apply
      ```

      Before you answer `yes`, find the `-` and the reason that Terraform gives for it:

      ```plan
        # aws_cloudwatch_log_group.debug will be destroyed
        # (because aws_cloudwatch_log_group.debug is not in configuration)
      ```
    hints:
      - What is in [the state](article:state) and no longer in the code gets destroyed.
      - Delete the last three lines of `main.tf`, or put `#` before each. Then apply.
    success: The log is gone from the code, the state and the cloud. This is the everyday way to remove something.
    checks:
      - cloud:
          call: logs.DescribeLogGroups
          with: {logGroupNamePrefix: /festival/debug}
          expect: {logGroups: {length: 0}}
        message: The log group still exists. Take its block out of `main.tf`, and apply.
      - config:
          expect: {resource.aws_cloudwatch_log_group.debug: {exists: false}}
        message: The code still asks for the log group, so the next apply would bring it back.
      - state: {resource: "aws_s3_object.*", count: 2}
        message: Only the log group should go. Put the other blocks back, or press **Restart this step**.
    solution: sed -i '/aws_cloudwatch_log_group/,/^}/d' main.tf && terraform apply -auto-approve
    mistakes:
      - name: deletes it by hand
        run: aws logs delete-log-group --log-group-name /festival/debug
        says: bring it back

  - id: target
    title: Remove a resource for a while
    text: |
      Nobody will use the preview until next week. You want it gone from the cloud, but kept in the
      code. `terraform destroy` alone would take the live site too. `-target` narrows it to one
      address:

      ```sh
      terraform destroy -target=ADDRESS
      ```

      Look at the **Graph** first. If you target the preview bucket, how many resources will go?

      Now run the command for that bucket. Its question speaks of "all resources", but it means only
      those in the plan. Check that none of them belongs to the live site, then answer `yes`.

      > [!WARNING] A tool for exceptions
      > Terraform warns that `Resource targeting is in effect`. It has looked at only a part of your
      > configuration, and afterwards the cloud does not match the code.
    hints:
      - An address is a type and a label, as `terraform state list` prints it. It is not the name in AWS.
      - Run `terraform destroy -target=aws_s3_bucket.preview`.
    success: The preview is gone, with the draft that depended on it. The live site was not touched.
    checks:
      - calls:
          not_made: {call: "s3.Delete*", with: {Bucket: festival-site}}
        message: >-
          That took down the live site. Press **Restart this step**, and name only the preview
          bucket in `-target`.
      - calls:
          made: {call: s3.DeleteBucket, with: {Bucket: festival-preview}}
        message: >-
          The preview bucket has not been destroyed. Target its address, `aws_s3_bucket.preview`.
          A target takes along what depends on it, but not what it depends on.
      - config:
          expect:
            resource.aws_s3_bucket.preview: {exists: true}
            resource.aws_s3_object.draft: {exists: true}
        message: You need the preview again next week, so keep its two blocks in the code.
      - ran: destroy -target
      - quiz:
          question: Why did two resources go, when you named one?
          options:
            - The draft depends on the bucket
            - The draft comes next in the file
            - A target covers every resource of the same service
          answer: &depends The draft depends on the bucket
    solution:
      run: terraform destroy -target=aws_s3_bucket.preview -auto-approve
      answer: *depends
    mistakes:
      - name: leaves out the target
        run: terraform destroy -auto-approve
        answer: *depends
        says: live site
      - name: targets the draft
        run: terraform destroy -target=aws_s3_object.draft -auto-approve
        answer: *depends
        says: has not been destroyed
      - name: deletes the blocks
        run: sed -i '/"preview" {/,$d' main.tf && terraform apply -auto-approve
        answer: *depends
        says: keep its two blocks

  - id: back
    title: See it come back
    text: |
      You have not edited a file since the last step. So will a plan say `No changes`? Predict,
      then look:

      ```sh run
      terraform plan
      ```

      It has `2 to add`. Terraform does not remember that you wanted the preview gone. The code still
      asks for it, so the next plain apply brings it back, whoever runs it and for whatever reason.

      It is next week now. Bring the preview back, and read the draft:

      ```sh run
      aws s3 cp s3://festival-preview/index.html -; echo
      ```
    hints:
      - You need no option and no edit.
      - Run `terraform apply`, and answer `yes`.
    success: The preview is back, built afresh from the code. After any `-target`, a full plan shows what is left over.
    checks:
      - cloud:
          call: s3.HeadObject
          with: {Bucket: festival-preview, Key: index.html}
        message: The draft is not back yet. A plain apply, with no `-target`, creates all that is missing.
      - plan: {exit_code: 0}
    solution: terraform apply -auto-approve
    mistakes:
      - name: targets the bucket again
        run: terraform apply -target=aws_s3_bucket.preview -auto-approve
        says: no -target

  - id: preview
    title: Plan the end
    text: |
      The festival is over. Before you destroy everything, find out what "everything" is:

      ```sh run
      terraform plan -destroy
      ```

      Each resource has a `-`. The list comes from the state, so nothing that Terraform does not
      manage is on it. `terraform destroy` is short for `terraform apply -destroy`: it makes this
      same plan, asks, and carries it out.

      The plan is sorted by address, which is not the order of the work. That comes from the
      references in your code, which the **Graph** draws. To create the page, Terraform needed the
      bucket first. What about destroying them?
    hints:
      - Run the plan with `-destroy`. Without it, the plan has no changes.
      - AWS does not delete a bucket that still has something in it.
    success: Terraform walks the same graph backwards. What was created last is destroyed first.
    checks:
      - ran: plan -destroy
      - &order
        quiz:
          question: In what order will the page and its bucket be destroyed?
          options:
            - The bucket, then the page
            - The page, then the bucket
            - Both at once
          answer: &page_first The page, then the bucket
    overtaken:
      - ran: destroy
      - *order
    solution:
      run: terraform plan -destroy
      answer: *page_first
    mistakes:
      - name: runs a plain plan
        run: terraform plan
        answer: *page_first
        says: -destroy

  - id: destroy
    title: Destroy everything
    # Whoever has destroyed the site early gets it back.
    setup: |
      aws s3api head-bucket --bucket festival-site || terraform apply -auto-approve
      printf 'item,found at\nred umbrella,main stage\n' | aws s3 cp - s3://festival-site/lost-property.csv
    text: |
      Take it all down, and watch the order of the `Destroying...` lines:

      ```sh run
      terraform destroy
      ```

      It stops with `BucketNotEmpty`. What was destroyed before the error stays destroyed. See what
      is left, and what is in the way:

      ```sh run
      terraform state list; aws s3 ls s3://festival-site
      ```

      A volunteer uploaded that list. Terraform did not put it there, so it won't delete it.

      The list is still needed. Save it in this folder as `lost-property.csv`, take it out of the
      bucket, and finish the destroy. `aws s3` has `cp`, `mv` and `rm`, which take a path or an
      address such as `s3://BUCKET/KEY`.

      > [!DETAILS] Can Terraform empty the bucket?
      > Yes, if the bucket has `force_destroy = true`. A destroy reads that setting from the state,
      > so you must apply it first. Keep it for buckets whose contents you can afford to lose.
    hints:
      - "`aws s3 mv s3://festival-site/lost-property.csv .` saves the file and removes it from the bucket."
      - Then run `terraform destroy` again. It carries on with what is left in the state.
    success: The state is empty and so is the account. The code is still here for next year.
    checks:
      - cloud:
          call: s3.ListBuckets
          expect: {"Buckets[].Name": {not: {contains: {one_of: [festival-site, festival-preview]}}}}
        message: >-
          A bucket is still there. Move the list out of it, and destroy again. `force_destroy`
          counts only once it has been applied.
      - file: {path: lost-property.csv, content: {contains: red umbrella}}
        message: >-
          The list must be saved in this folder. If it went with the bucket, press
          **Restart this step**.
      - state: {resource: "*", absent: true}
        message: Run `terraform destroy` once more, so that the state is empty too.
    solution: |
      aws s3 mv s3://festival-site/lost-property.csv .
      terraform destroy -auto-approve
    alternatives:
      - name: saves the list, and applies force_destroy
        run: |
          aws s3 cp s3://festival-site/lost-property.csv .
          sed -i '/"festival-site"/a force_destroy = true' main.tf
          terraform apply -auto-approve && terraform apply -destroy -auto-approve
    mistakes:
      - name: sets force_destroy and does not apply it
        run: |
          sed -i '/"festival-site"/a force_destroy = true' main.tf
          terraform destroy -auto-approve
        says: [still there, festival-site]
      - name: throws the list away
        run: aws s3 rm s3://festival-site/lost-property.csv && terraform destroy -auto-approve
        says: must be saved

recap: |
  | To remove | Do this | The next plain apply |
  |---|---|---|
  | One resource, for good | Delete its block, and apply | Leaves it gone |
  | One resource, for a while | `destroy -target` | Creates it again |
  | Everything | `destroy` | Creates it all again |

  All three work from [the state](article:state). The next lesson shows what happens without it.

commands:
  terraform plan -destroy: Shows what a destroy would remove, and removes nothing.
  terraform destroy: Destroys all that the state lists. It is short for `terraform apply -destroy`.
  terraform destroy -target=ADDRESS: Destroys one resource, and all that depends on it.

concepts:
  Order of a destroy: The reverse of creation. A resource goes before whatever it refers to.
  Targeting: Limiting one run to a part of the configuration. Later runs know nothing of it.

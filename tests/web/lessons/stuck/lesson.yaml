title: Get unstuck
allow: [solution, skip]
recap: That was the last step.
sandbox: {providers: [random], services: [s3], memory: 256MiB}
steps:
  - id: create
    title: Create a note
    text: Apply a `terraform_data` called `note`.
    hints: [The first-hint., The second-hint.]
    success: The success-text.
    checks:
      - state: {resource: terraform_data.note, refresh: false, remember: {id: id}}
    solution:
      files:
        main.tf: |
          resource "terraform_data" "note" {
            input = "solution-text"
          }
      run: terraform apply -auto-approve
  - id: change
    title: Change it in place
    text: Give {{ id }} the input `second`, and make the bucket `one`.
    faults:
      - {kind: quota, call: s3.CreateBucket, limit: 0}
    actions:
      - {label: Raise the quota, clear_faults: true}
    checks:
      - state: {resource: terraform_data.note, refresh: false, expect: {id: "{{ id }}", input: second}}
      - cloud: {call: s3.HeadBucket, with: {Bucket: one}}
    solution:
      actions: [Raise the quota]
      files:
        main.tf: |
          # It is still {{ id }}.
          resource "terraform_data" "note" {
            input = "second"
          }
      run: |
        terraform apply -auto-approve
        curl -sfX PUT localhost:4566/one \
          -H 'Authorization: AWS4-HMAC-SHA256 Credential=test/20270101/us-east-1/s3/aws4_request'
  - id: quiz
    title: Answer
    text: Think back.
    checks:
      - quiz: {question: "Which mark means an update?", options: ["`+`", "`~`"], answer: "`~`"}
    solution: {answer: "`~`"}

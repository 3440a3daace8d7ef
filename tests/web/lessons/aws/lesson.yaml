title: Use the AWS provider
sandbox: {providers: [aws 5]}
files:
  main.tf: |
    data "aws_caller_identity" "me" {}
    resource "terraform_data" "note" {}
steps:
  - title: Only
    text: Apply.
    checks:
      - state: {resource: terraform_data.note}
      - plan: {exit_code: 0}

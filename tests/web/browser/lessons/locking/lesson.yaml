title: A held lock
sandbox: {providers: []}
files:
  main.tf: resource "terraform_data" "one" {}
steps:
  - title: Apply
    text: Run `terraform apply`.
    checks:
      - state: terraform_data.one

title: Type a command yourself
sandbox: {providers: [random]}
files:
  main.tf: |
    resource "random_pet" "name" {}
steps:
  - title: Run one
    text: Run `init`, `validate` or `fmt`.
    checks:
      - any: [{ran: init}, {ran: validate}, {ran: fmt}]

title: Run the engine
sandbox: {providers: [random]}
files:
  main.tf: |
    resource "terraform_data" "note" {
      input = "first"
    }
setup: terraform init
steps:
  - id: create
    title: Create
    text: Apply.
    checks:
      - state: {resource: terraform_data.note, remember: {id: id}}
  - id: plan
    title: Plan
    text: Change the input of {{ id }}, and plan.
    checks:
      - ran: plan
      - plan: {changes: {terraform_data.note: update}}
    overtaken:
      - state: {resource: terraform_data.note, expect: {input: second}}
  - id: apply
    title: Apply
    text: Apply.
    checks:
      - ran: {command: apply, exit_code: 0}
  - id: confirm
    title: Confirm
    text: Plan again.
    checks:
      - ran: plan

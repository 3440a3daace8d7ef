title: Hurry on
sandbox: {providers: [random], services: [s3]}
files:
  main.tf: resource "terraform_data" "note" {}
steps:
  - {title: Apply, text: Apply., checks: [state: terraform_data.note]}
  - {title: Plan, text: Plan., checks: [ran: plan]}
  - {title: Again, text: Plan or apply again., checks: [any: [ran: plan, ran: apply]]}
  - {title: Write, text: Write `done`., checks: [file: done]}
  - {title: Make, text: Make a bucket., checks: [calls: {made: s3.CreateBucket}]}
  - {title: Another, text: Make another., checks: [calls: {made: s3.CreateBucket}]}

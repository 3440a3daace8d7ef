title: Reading
summary: Everything that lesson text can hold.
minutes: 10
sandbox: {providers: []}
introduction: Read about [state](article:state) first.
steps:
  - id: look
    title: Look around
    text: |
      ```hcl file=notes/main.tf
      # One name.
      locals {
        name = "news"
      }
      ```

      > [!TIP]
      > Read the plan.

      > [!DETAILS] Why `plan`?
      > It changes nothing.

      | Symbol | Count |
      |---|--:|
      | `+` | 1 |

      ![A square](images/square.svg)

      More about [locks](article:locks).
    checks:
      - cloud: {call: sts.GetCallerIdentity, remember: {none: "'nothing'"}}
  - id: draw
    title: Diagrams
    text: |
      ```mermaid
      flowchart LR
        accTitle: From plan to apply
        a[Plan] --> b["<b id='injected'>Apply</b>"]
      ```

      ```mermaid
      no such diagram
      ```
  - id: ask
    title: A question
    text: Answer it.
    hints: Not the first.
    actions: {label: Press me, run: "true"}
    checks:
      - quiz:
          question: What does `~` mean?
          options: [Replace, Update]
          answer: Update
        message: Look again, {{ none }} is lost.
recap: That was all.
commands:
  terraform plan: Shows what **would** change.
concepts:
  Plan: A list of changes.

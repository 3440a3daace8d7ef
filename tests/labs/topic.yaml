format: 1
title: Give a topic a display name
summary: See an update that keeps the resource.
language: en
minutes: 5
sandbox:
  engine: terraform 1.9          # or: opentofu 1.11
  providers: [aws 5, random]     # several versions of one may be listed, as may several engines
  localstack: "4.14"
  services: [sns]                # warmed before the student arrives; the rest start on first use
  memory: 1GiB                   # workspace and cloud; probes draw on a budget of the server's
  idle_ttl: 45m
  workdir: topics                # /home/student/topics
files:                           # a map as here, or a folder's name
  main.tf: |
    resource "aws_sns_topic" "news" {
      name = "news"
    }
setup: terraform init && terraform apply -auto-approve
steps:
  - id: rename
    title: Set the display name
    text: Add `display_name = "Daily"`, then read the plan. Don't apply it yet.
    hints: [Leave `name` as it is.]
    success: One update, nothing destroyed.
    points: 2                    # default 1
    checks:                      # all must hold
      - plan:
          exit_code: 2
          changes: {aws_sns_topic.news: update}
          only: true             # no other resource changes
          after: {aws_sns_topic.news: {display_name: Daily}}
      - ran: {command: plan}
      - state:
          resource: aws_sns_topic.news
          expect: {name: news}
          remember: {arn: arn}   # usable from here on as {{ arn }}
    overtaken:                   # for one who ran ahead: these pass the step, with a note
      - state: {resource: aws_sns_topic.news, expect: {name: news, display_name: Daily}, remember: {arn: arn}}
    solution:                    # files are written, then run is run, as the student; any exit status
      run: sed -i '/name = /a display_name = "Daily"' main.tf && terraform plan
    alternatives: []             # other right answers: name, files, run
    mistakes:                    # wrong answers: each must fail, its message holding `says`
      - name: changes the name
        run: sed -i 's/= "news"/= "Daily"/' main.tf
        says: replace
  - id: apply
    title: Apply it
    text: Run `terraform apply`.
    checks:
      - cloud:
          call: sns.GetTopicAttributes
          with: {TopicArn: "{{ arn }}"}
          expect: {Attributes.DisplayName: Daily}
      - plan: {exit_code: 0}
    solution: {run: terraform apply -auto-approve}
submission:                      # how `planlab grade` treats a folder of files
  run: terraform init && terraform apply -auto-approve    # the default
  steps: [apply]                 # the steps that are scored; default: the last
  keep: []                       # paths where the author's file wins

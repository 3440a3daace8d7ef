"""A lesson to hand work in for, and ways of packing that work."""

import io
import tarfile
import zipfile

from checker.grading.reading import read_uploads
from labs.loader import load_lesson

STARTER = 'resource "aws_sns_topic" "news" {\n  name = "news"\n}\n'
RIGHT = """resource "aws_sns_topic" "news" {
  name         = "news"
  display_name = "Daily"
  tags         = { Team = var.team }
}
"""
HALF = RIGHT.replace("var.team", '"other"')
LESSON = """
title: Name a topic
sandbox: {services: [sns]}
files:
  main.tf: |
    resource "aws_sns_topic" "news" {
      name = "news"
    }
  variables.tf: |
    variable "team" {
      default = "platypus"
    }
setup: terraform init && terraform apply -auto-approve
steps:
  - id: look
    title: Look
    text: Run a plan.
    checks:
      - ran: plan
      - state: {resource: aws_sns_topic.news, remember: {arn: arn}}
    solution: terraform plan
  - id: name
    title: Name it
    text: Set `display_name`.
    points: 2
    checks:
      - cloud:
          call: sns.GetTopicAttributes
          with: {TopicArn: "{{ arn }}"}
          expect: {Attributes.DisplayName: Daily}
      - fmt
    solution: sed -i '/name = /a display_name = "Daily"' main.tf && terraform fmt && terraform apply -auto-approve
  - id: tag
    title: Tag it
    text: Add the team's tag.
    points: 0.5
    requires: [name]
    checks:
      - plan: {exit_code: 0}
      - state: {resource: aws_sns_topic.news, expect: {tags.Team: platypus}, hidden: true}
    solution: sed -i '/display_name/a tags = { Team = var.team }' main.tf && terraform fmt && terraform apply -auto-approve
submission:
  steps: [name, tag]
  keep: [variables.tf]
"""  # noqa: E501
QUICK = """
title: Say hello
sandbox: {providers: [random]}
steps:
  - id: greet
    title: Greet
    text: Output a greeting.
    checks: [{output: {expect: {greeting: hello}}}]
    solution:
      files: {main.tf: 'output "greeting" { value = "hello" }'}
      run: terraform apply -auto-approve
"""
HELLO = 'output "greeting" { value = "hello" }\n'


def lesson_in(folder, text=LESSON):
    (folder / "assignment").mkdir(exist_ok=True)
    (folder / "assignment" / "lesson.yaml").write_text(text)
    return load_lesson(folder / "assignment")


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files, mode="w:gz"):
    """A content may be a member's type with its link's target."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                (member.type, member.linkname), content = content, b""
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return packed.getvalue()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def work_of(files):
    return read_uploads({"work.zip": zipped(files)})

"""Both syntaxes of a configuration come to one document."""

import contextlib
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from checker.evidence.hcl import Unreadable, configuration

NATIVE = """
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}
terraform {
  backend "s3" { key = "a" }
}
variable "names" {
  type    = list(string)
  default = [{ a = 1 }]
}
locals { a = "x-${var.names[0]}" }
locals { b = <<-END
  text
  END
}
resource "aws_security_group" "web" {
  name       = var.name # a comment
  depends_on = [aws_vpc.main]
  ingress { from_port = 80 }
  ingress { from_port = 443 }
  lifecycle { ignore_changes = [tags] }
  dynamic "egress" { for_each = var.ports }
}
moved {
  from = a.b
  to   = a.c
}
"""
DOCUMENT = {
    "terraform": {
        "required_providers": {"aws": {"source": "hashicorp/aws"}},
        "backend": {"s3": {"key": "a"}},
    },
    "variable": {"names": {"type": "list(string)", "default": [{"a": 1}]}},
    "locals": {"a": "x-${var.names[0]}", "b": "text\n"},
    "resource": {
        "aws_security_group": {
            "web": {
                "name": "${var.name}",
                "depends_on": ["aws_vpc.main"],
                "ingress": [{"from_port": 80}, {"from_port": 443}],
                "lifecycle": {"ignore_changes": ["tags"]},
                "dynamic": {"egress": {"for_each": "${var.ports}"}},
            }
        }
    },
    "moved": [{"from": "a.b", "to": "a.c"}],
}


def test_native_syntax_reads_as_its_json_form_does():
    assert configuration({"main.tf": NATIVE.encode()}) == DOCUMENT
    assert configuration({"main.tf.json": json.dumps(DOCUMENT).encode()}) == DOCUMENT


def test_a_file_saved_on_windows_reads_the_same():
    saved = NATIVE.strip().replace("\n", "\r\n").encode("utf-8-sig")
    assert configuration({"main.tf": saved}) == DOCUMENT


def test_json_may_wrap_any_block_in_a_list():
    listed = {"resource": [{"a": [{"b": [{"//": "note", "lifecycle": [{"x": 1}]}]}]}]}
    found = configuration({"a.tf.json": json.dumps(listed).encode()})
    assert found == {"resource": {"a": {"b": {"lifecycle": {"x": 1}}}}}


def test_an_override_file_wins_whatever_its_name():
    files = {
        "a_override.tf": b'variable "v" { default = 2 }',
        "main.tf": b'variable "v" {\n default = 1\n type = number\n}',
    }
    assert configuration(files) == {"variable": {"v": {"default": 2, "type": "number"}}}


KEYS = st.sampled_from(["resource", "locals", "moved", "terraform", "dynamic", "depends_on", "a"])
VALUES = st.recursive(
    st.none() | st.integers() | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@settings(derandomize=True, deadline=None)
@given(VALUES, st.integers(0, len(NATIVE)), st.integers(0, 30))
def test_any_file_is_read_or_refused(value, at, cut):
    for files in (
        {"a.tf.json": json.dumps(value).encode(), "override.tf.json": json.dumps(value).encode()},
        {"a.tf": (NATIVE[:at] + NATIVE[at + cut :]).encode()},
    ):
        with contextlib.suppress(Unreadable):
            assert isinstance(configuration(files), dict)


def test_names_in_any_script_and_comments_in_any_place_are_read():
    text = 'variable "größe" {}\nlocals {\n 名前 /* é */ = var.größe\n b = "ż/* \\" */"\n}'
    assert configuration({"main.tf": text.encode()}) == {
        "variable": {"größe": {}},
        "locals": {"名前": "${var.größe}", "b": 'ż/* " */'},
    }

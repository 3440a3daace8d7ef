"""The names by which a lesson asks for engines, providers and LocalStack."""

import pytest

from sandbox.errors import UnknownRelease
from sandbox.spec import SandboxSpec
from sandbox.toolchain.releases import resolve


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("terraform", "terraform 1.9"),
        (" Terraform  1.9.8", "terraform 1.9"),
        ("terraform 1.15", "terraform 1.15"),
        ("tofu", "opentofu 1.11"),
        ("OpenTofu 1.11", "opentofu 1.11"),
    ],
)
def test_an_engine_is_found_as_people_write_it(asked, found):
    assert resolve(SandboxSpec(engines=(asked, found))).engines == (found,)


def test_only_aws_providers_set_one_sandbox_apart_from_another():
    spec = SandboxSpec(providers=("aws 6.46", "random", "aws", "tls 4"), localstack="3.8.1")
    assert resolve(spec) == SandboxSpec(providers=("aws 5", "aws 6"), localstack="3.8")


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"engines": ("terraform 1.1",)}, "no engine 'terraform 1.1'. Choose from: terraform 1.9"),
        ({"engines": ("terraform 1.9.7",)}, "no engine 'terraform 1.9.7'"),
        ({"engines": ()}, "needs an engine"),
        ({"providers": ("aws 5.1",)}, "no provider 'aws 5.1'. Choose from: aws 5"),
        ({"providers": ("google",)}, "no provider 'google'"),
        ({"providers": ("",)}, "no provider ''"),
        ({"localstack": "4.1"}, "no LocalStack release '4.1'. Choose from: 4.14, 3.8"),
        ({"localstack": ""}, "no LocalStack release ''"),
    ],
)
def test_an_unknown_release_is_refused_with_the_choices(asked, message):
    with pytest.raises(UnknownRelease, match=message):
        resolve(SandboxSpec(**asked))


def test_an_added_provider_is_known_and_hides_none_of_the_toolchains():
    spec = SandboxSpec(providers=("yandex 0.1", "aws 3", "aws 6"))
    assert resolve(spec, added={"yandex", "aws"}).providers == ("aws 6",)

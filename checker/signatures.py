"""The calls that a lesson may name, of AWS and of the Yandex Cloud simulator alike."""

from collections.abc import Sequence
from typing import NamedTuple

from labs import aws
from sandbox.guest.yandex.account import SERVICE
from sandbox.guest.yandex.api import OPERATIONS


class Signature(NamedTuple):
    takes: Sequence[str]
    gives: Sequence[str]
    required: Sequence[str] = ()


def operations(service: str) -> list[str]:
    return list(OPERATIONS) if service == SERVICE else aws.operations(service)


def of(call: str) -> Signature:
    """For a call that exists."""
    service, _, name = call.partition(".")
    if service == SERVICE:
        return Signature([*OPERATIONS[name].takes.fields], OPERATIONS[name].gives)
    takes, gives = aws.input_shape(call), aws.output_shape(call)
    members = ([*shape.members] if shape else [] for shape in (takes, gives))
    return Signature(next(members), next(members), takes.required_members if takes else ())

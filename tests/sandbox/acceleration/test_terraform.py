"""Terraform behaves the same with the broker as with providers as published."""

import pytest

from tests.sandbox.acceleration.pairs import matrix

SAMPLE = ("a type left only in the state", "a misspelt type", "ctrl-c during apply")


@pytest.mark.parametrize(
    ("engine", "provider", "name"),
    [*matrix("terraform 1.9", "aws 5", SAMPLE), *matrix("terraform 1.15", "aws 6")],
)
async def test_output_exit_code_and_state_are_as_published(pairs, engine, provider, name):
    await pairs.compare(engine, provider, name)

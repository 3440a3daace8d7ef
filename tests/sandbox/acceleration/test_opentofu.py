"""OpenTofu behaves the same with the broker as with providers as published."""

import pytest

from tests.sandbox.acceleration.pairs import matrix

SAMPLE = ("nested modules", "data sources and provider functions", "a changed region")


@pytest.mark.parametrize(
    ("engine", "provider", "name"),
    [*matrix("opentofu 1.11", "aws 6", SAMPLE), *matrix("opentofu 1.11", "aws 5")],
)
async def test_output_exit_code_and_state_are_as_published(pairs, engine, provider, name):
    await pairs.compare(engine, provider, name)

"""Reading the engine's errors."""

from checker.evidence.diagnostics import diagnostics

NO_BLOCK = """Error: Invalid provider configuration

Provider "registry.terraform.io/hashicorp/aws" requires explicit
configuration. Add a provider block to the root module.

"""


def test_a_missing_provider_block_is_blamed_only_if_nothing_else_is():
    both = diagnostics(f"{NO_BLOCK}Error: The security token is expired\n")
    assert [error.summary for error in both] == ["The security token is expired"]
    assert [error.summary for error in diagnostics(NO_BLOCK)] == ["Invalid provider configuration"]

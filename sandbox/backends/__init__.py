"""The ways to run a sandbox's three containers."""

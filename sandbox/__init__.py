"""Sandboxes: the toolchain they run from, the backends that run them, and their client."""

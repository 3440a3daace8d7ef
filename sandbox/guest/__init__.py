"""Code that runs inside a sandbox, on the toolchain's Python."""

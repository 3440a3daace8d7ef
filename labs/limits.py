"""How large a lesson may be."""

YAML_BYTES = 256 * 1024
YAML_DEPTH = 32
YAML_ALIASES = 200
YAML_VALUES = 50_000
"""Counted with every alias written out."""
FILES = 1000
TOTAL_BYTES = 16 * 1024 * 1024
"""Of the YAML, with every alias written out, and likewise of the files that it brings in."""
IMAGE_BYTES = 2 * 1024 * 1024
STEPS = 100
PROBLEMS = 100
"""How many problems of one lesson are reported."""

"""How large a submission may be."""

MIB = 1024 * 1024

ARCHIVE_BYTES = 512 * MIB
"""Room for a `.terraform` with its providers, which is passed over."""
UNPACKED_BYTES = 2048 * MIB
"""Of a tarball, which has to be unpacked in order to pass over anything."""
ENTRIES = 50_000
INDEX_BYTES = 32 * MIB
"""Of an archive's names and headers."""

FILES = 2000
BYTES = 16 * MIB
"""These two count only the files that are graded."""
PATH_BYTES = 1024
NAME_BYTES = 255
DEPTH = 32
NESTING = 2
"""Archives inside one another."""

"""The root file system that every sandbox runs from."""

"""The lesson model, its loader and the bundled lessons."""

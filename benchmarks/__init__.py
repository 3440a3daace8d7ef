"""planlab beside the usual wiring, measured in one run. See docs/performance.md."""

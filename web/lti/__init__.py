"""LTI 1.3: launches from a learning platform, and the scores that go back to it."""

"""The routes of LTI 1.3."""

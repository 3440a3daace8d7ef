"""Explains plans, dependencies and cloud calls to the student whose they are."""

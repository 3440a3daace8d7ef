"""Grades files that students hand in, and reports the scores."""

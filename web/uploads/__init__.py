"""Lessons that instructors upload."""

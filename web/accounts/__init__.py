"""Instructors, assistants and their credentials."""

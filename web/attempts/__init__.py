"""Attempts in motion: their sandboxes, time, stored work and progress."""

"""Proves that a lesson works, by playing it in a real sandbox."""

"""Attempts, the store and the HTTP server."""

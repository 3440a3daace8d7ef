"""Sandboxes that are made ready before anyone asks for them."""

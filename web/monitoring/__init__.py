"""A class at work, as its instructor sees and steers it."""

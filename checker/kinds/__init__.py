"""One module for each kind of check: the evidence that it asks for, and its verdict."""

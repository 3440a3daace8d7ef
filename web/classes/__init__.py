"""Classes, their members and assignments, and scores."""

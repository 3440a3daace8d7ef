"""What the engine can tell an editor: problems and formatting."""

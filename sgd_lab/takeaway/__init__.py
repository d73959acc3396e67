"""What a visitor takes away from a run: predictions, files and a script."""

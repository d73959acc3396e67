"""Data made ready for training, and the runs on it."""

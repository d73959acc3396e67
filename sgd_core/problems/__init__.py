"""Rows, targets and scaling, made ready for training once. A problem never changes, so runs can share it."""

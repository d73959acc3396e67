"""Datasets: generated, bundled, or read from a file and prepared for training."""

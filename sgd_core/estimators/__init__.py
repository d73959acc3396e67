"""The scikit-learn protocol, and nothing else."""

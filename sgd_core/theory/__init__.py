"""What can be known without training: exact optima, stable rates, and what "auto" means."""

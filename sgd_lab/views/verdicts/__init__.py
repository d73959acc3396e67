"""What a run's curve shows, and what experiments find about it."""

"""The one training loop, the state that it carries, and the optimisers that it drives."""

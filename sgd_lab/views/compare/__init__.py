"""The Compare page: many runs at once."""

"""The PEGASOS page."""

"""What the stage can show, and the charts of a run."""

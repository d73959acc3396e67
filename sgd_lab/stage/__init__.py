"""The stage: one component with the main sliders, the charts, the timeline and the verdict."""

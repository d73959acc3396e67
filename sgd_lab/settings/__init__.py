"""Settings: what each one is, where its value is kept, and the controls that change it."""

"""What makes the loops quick, kept out of the formulas' way: compiling, row access and threads."""

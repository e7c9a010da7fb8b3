"""One folder for each step, holding layout and wiring."""

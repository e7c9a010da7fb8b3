"""One module a step, holding layout and wiring."""

"""Fit and conflicts, found from what papers and reviewers say about themselves. Internal."""

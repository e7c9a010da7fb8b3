"""The Assign step."""

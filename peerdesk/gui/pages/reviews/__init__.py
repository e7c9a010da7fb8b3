"""The Reviews step."""

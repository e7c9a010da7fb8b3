"""The Decisions step."""

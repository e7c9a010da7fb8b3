"""The Panels step."""

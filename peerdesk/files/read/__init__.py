"""Applies mappings, and never guesses: from tables to the workshop."""

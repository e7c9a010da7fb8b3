"""The Ranking step."""

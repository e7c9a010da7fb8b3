"""Finding the conflicts that nobody entered as a pair."""

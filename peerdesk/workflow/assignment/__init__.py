"""The Assign step: from the data and settings to chances, and the draw."""

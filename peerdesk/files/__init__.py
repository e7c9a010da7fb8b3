"""Reading and writing files. Knows formats and no mathematics. Internal."""

"""The project in the window: its store, its file, and the work that steps share."""

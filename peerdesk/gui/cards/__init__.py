"""The cards that show how each table is read, on the Data and Reviews steps."""

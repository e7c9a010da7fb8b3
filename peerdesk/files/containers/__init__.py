"""From bytes to sheets: one module a kind of file."""

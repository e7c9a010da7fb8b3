"""From recognised tables to the workshop: one module a family of tables."""

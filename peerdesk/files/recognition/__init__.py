"""From sheets to tables: what each sheet is, and what its columns mean."""

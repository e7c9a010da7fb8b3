"""Proposes a mapping for each sheet, with its reasons."""

"""Calibrating reviews: arrays in, arrays out. Internal."""

"""Randomised assignment: arrays in, arrays out. Internal."""

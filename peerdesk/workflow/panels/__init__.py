"""The Panels step: who reviews what, after the draw."""

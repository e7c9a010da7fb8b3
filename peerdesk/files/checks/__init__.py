"""Looks for what a mapping may have got wrong, and turns it into questions with likely answers."""

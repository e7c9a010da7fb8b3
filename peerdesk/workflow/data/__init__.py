"""The Data step: opening files, and editing what they gave."""

"""The steps a chair takes, as functions from a project to a project. Internal."""

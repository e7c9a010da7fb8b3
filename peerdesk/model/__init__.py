"""Values shared by every layer: data, settings, problems and errors. Internal."""

"""Many models compared: penalties, settings, searches and resamples."""

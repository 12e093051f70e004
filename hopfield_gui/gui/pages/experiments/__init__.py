"""The Experiments page: settings, a figure that fills in, and replays of its trials."""

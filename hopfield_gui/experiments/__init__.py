"""Experiments: many independent recalls, counted. Any one of them can be run again alone."""

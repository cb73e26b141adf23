"""Widgets that paint only their visible rows, so that their cost does not grow with the files."""

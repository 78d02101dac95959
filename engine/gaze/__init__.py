"""Gaze samples: reading them from tables, judging their quality and finding saccades."""

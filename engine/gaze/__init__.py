"""Gaze samples: judging their quality and finding saccades."""

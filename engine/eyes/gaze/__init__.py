"""Gaze samples: cleaning them, judging their quality, and finding fixations and saccades."""

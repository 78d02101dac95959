"""The eyes: gaze samples, the tables that trackers export, and what gaze says of browsing."""

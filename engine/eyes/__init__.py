"""Eye tracking: gaze samples, the tables that trackers export, and browsing states."""

"""Sources of live gaze, one module for each kind of tracker, and what they share."""

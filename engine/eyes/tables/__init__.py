"""Importing the gaze tables that trackers and their software export."""

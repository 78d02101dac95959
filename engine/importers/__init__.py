"""Readers of files that other programs made: pictures, catalogs and gaze tables."""

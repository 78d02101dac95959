"""Simulated people and trackers."""

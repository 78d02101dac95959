"""Pens, eye trackers and displays, as sources of events."""

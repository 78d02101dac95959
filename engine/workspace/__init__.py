"""The one path from events to state."""

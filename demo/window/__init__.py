"""The window and its sheets."""

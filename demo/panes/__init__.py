"""Panes that fill the window."""

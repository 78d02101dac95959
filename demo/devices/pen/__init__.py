"""Pens, mice and touchscreens: each system's own reports, and SDL's where there are none."""

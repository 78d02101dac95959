"""The views that draw the workspace's state."""

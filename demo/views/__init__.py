"""Pictures of the workspace's state."""

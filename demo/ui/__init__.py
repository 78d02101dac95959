"""Drawing and widgets that know nothing of the workspace."""

"""The real window, and the stack of panes that it shows."""

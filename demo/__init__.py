"""The window, its devices and the command line."""

"""Browsing states read from the eyes, after Ishikawa et al. (2012)."""

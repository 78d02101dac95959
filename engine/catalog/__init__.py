"""Products, and where they lie on the page."""

"""A study's data in the forms that other programs read."""

"""The user's work: objects, ink, their history and their file."""

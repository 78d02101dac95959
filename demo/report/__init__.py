"""What `gazepen evaluate` says: sections for each kind of study, as text or as one HTML page."""

"""What each tool makes of a contact of the pen."""

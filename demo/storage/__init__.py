"""What is kept for the user between runs: settings, profiles and drafts."""

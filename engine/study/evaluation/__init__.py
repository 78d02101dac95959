"""Cross-validation and statistics for study data."""

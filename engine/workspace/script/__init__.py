"""Scripts and recordings: a header, then events in order of arrival, as JSON Lines."""

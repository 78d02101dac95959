"""The report of `gazepen evaluate`: sections for each kind of study, as text or HTML."""

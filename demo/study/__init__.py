"""The screens of a study, and what `study` and `simulate` share."""

"""The panes of a study, and the code that `study` and `simulate` share."""

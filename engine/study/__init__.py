"""Study protocols, and the data that they collect."""

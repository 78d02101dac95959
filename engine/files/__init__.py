"""Reading other programs' files, writing ours safely, and the file that holds a fitted model."""

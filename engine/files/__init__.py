"""Writing files safely, and the file that holds a fitted model."""

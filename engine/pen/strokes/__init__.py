"""Reading strokes: from the pen's and the eyes' samples to what each stroke meant."""

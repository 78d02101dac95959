"""Points, rectangles and timed samples, and compiling the loops that run over them."""

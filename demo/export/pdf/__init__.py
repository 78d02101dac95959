"""PDF files: the canvas on pages, and a PDF's own pages with what the user put on them."""

"""Readers of pictures, PDFs and tables that other programs made."""

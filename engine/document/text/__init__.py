"""The typed and printed words of a document: finding, highlighting and copying them."""

"""Panes that ask one thing, over whatever is beneath them."""

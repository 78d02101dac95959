"""Dialogs: panes that ask or tell the user something, over the panes beneath."""

"""Undo and Redo, which make it as if an entry had never happened."""

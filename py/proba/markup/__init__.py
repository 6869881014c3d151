"""Shared widgets and the translator: pure functions to HTML, which know no game."""

"""Readers of typed or pasted text."""

"""Keeping several campaigns on one phone."""

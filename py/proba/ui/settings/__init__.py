"""Preferences, backups and looking after the storage."""

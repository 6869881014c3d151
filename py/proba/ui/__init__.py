"""Screens and actions. Only browser.py touches the browser."""

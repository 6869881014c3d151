"""The journal in figures."""

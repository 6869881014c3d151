"""Rest, and the start of a new session."""

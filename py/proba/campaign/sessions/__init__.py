"""The end of one evening and the start of the next."""

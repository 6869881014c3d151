"""The GM's screen, where a fight is run."""

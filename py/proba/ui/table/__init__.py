"""The GM's table, where a fight is run."""

"""A fight: who is in it, whose turn it is, and what the GM does to it."""

"""The record of play: its entries, how they are written, and how they are found again."""

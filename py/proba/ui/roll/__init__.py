"""The Roll screen, and the chart of its odds."""

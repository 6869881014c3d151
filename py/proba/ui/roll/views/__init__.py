"""The Roll screen, results and history rows as HTML."""

"""Rolling checks and formulas, taking follow-ups, and correcting a roll."""

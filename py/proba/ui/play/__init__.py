"""What every screen that rolls shares: the form, the dock, the pad, results and history rows."""

"""The form, the dock, results and history rows as HTML."""

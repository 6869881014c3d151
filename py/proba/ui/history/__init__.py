"""The History and Statistics screens."""

"""The Roll screen: its state, the actions that change it, and the views that draw it."""

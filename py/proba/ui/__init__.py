"""The app's features, one to a folder, and the frame that they run in."""

"""Build and development scripts. Run them from the project root, as `python -m tools.NAME`."""

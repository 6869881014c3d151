"""The list of characters, their sheets and quick opponents."""

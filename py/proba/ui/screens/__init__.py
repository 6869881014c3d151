"""One module for each screen: pure functions to HTML."""

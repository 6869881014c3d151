"""The live table: hosting and joining, the bar, requests, calls and the log."""

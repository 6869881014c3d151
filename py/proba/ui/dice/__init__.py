"""The dice tray, and the GM's own table to roll on."""

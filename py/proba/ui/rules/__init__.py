"""The Rules screen, with the switches of each game's settings."""

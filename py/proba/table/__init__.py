"""What the table has played and agreed on, and the commands that change it."""

"""What every game is made of: fields, dice, results and odds. Knows no game."""

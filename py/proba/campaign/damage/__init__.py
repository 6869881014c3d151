"""How damage lands on a sheet, here or on another phone. `core/damage.py` offers it."""

"""The live table: what phones tell each other. It knows no socket, and no cipher."""

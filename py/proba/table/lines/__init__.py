"""Skills and attributes as lines of text, typed or pasted: `Stealth ÜGY 6`."""

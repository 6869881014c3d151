"""What one phone asks of another, and the answers."""

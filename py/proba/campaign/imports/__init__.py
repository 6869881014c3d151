"""Taking in a backup or a shared sheet."""

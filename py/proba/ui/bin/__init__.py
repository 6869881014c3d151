"""The bin, where all that was taken away waits."""

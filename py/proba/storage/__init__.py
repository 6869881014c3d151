"""The versioned format in localStorage. docs/storage.md describes it."""

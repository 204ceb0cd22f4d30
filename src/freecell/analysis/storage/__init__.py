"""Results files: writing, locking, resuming and reading."""

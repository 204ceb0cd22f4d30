"""Helpers that know nothing of the game: text, numbers, files, optional libraries and the system."""

"""Boards and moves, in and out: readers, drawing and saved games."""

"""Helping a person with one game: hints, moves in words, replays, and choosing a deal."""

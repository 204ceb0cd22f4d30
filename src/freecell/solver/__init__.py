"""Deciding boards: the rules, goal and limits of a search, its weights, and its results."""

"""Timing ourselves and other solvers."""

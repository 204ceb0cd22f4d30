"""Totals, the summary and the charts."""

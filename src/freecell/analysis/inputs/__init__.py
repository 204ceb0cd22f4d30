"""What to analyze: lists and files of deals."""

"""What to analyze: lists and files of deals, boards, and the rules to try them under."""

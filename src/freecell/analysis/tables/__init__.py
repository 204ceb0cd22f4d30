"""Tables as people and spreadsheets save them, whether of results or of deals to run."""

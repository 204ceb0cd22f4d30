"""The forgiving readers of tables, for files that people and spreadsheets have saved."""

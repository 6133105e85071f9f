"""Users' formulas and tables. Their text is parsed and never run."""

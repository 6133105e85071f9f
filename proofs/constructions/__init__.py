"""The built-in constructions."""

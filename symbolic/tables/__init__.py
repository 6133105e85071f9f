"""Users' tables: from a file to points and labels."""

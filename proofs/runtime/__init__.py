"""Deadlines and files."""

"""Deadlines, drawing, and calling users' functions."""

"""Deciding an inequality: tactics that simplify a goal, and the search for a counterexample."""

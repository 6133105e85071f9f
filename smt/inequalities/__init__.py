"""Deciding an inequality: the order of the ways to a proof, and the search for a counterexample."""

"""The search for a derivation of an inequality, or for a counterexample. Nothing is trusted."""

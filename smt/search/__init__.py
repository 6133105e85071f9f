"""The search by linear programming behind fit, shatters and vcdim."""

"""Real expressions, and ball arithmetic on them."""

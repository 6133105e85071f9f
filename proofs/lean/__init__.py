"""The Lake project, and the code that writes and runs Lean."""

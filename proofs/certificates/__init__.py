"""Writing, reading and checking certificates. No other code calls a kernel."""

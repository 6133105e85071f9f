"""The papers that are built in."""

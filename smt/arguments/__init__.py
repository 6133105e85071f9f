"""The search for the proof of a step from the statements that it uses, or for its gap."""

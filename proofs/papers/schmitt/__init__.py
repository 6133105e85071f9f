"""The steps that the audit checks, each with the computation that decides it."""

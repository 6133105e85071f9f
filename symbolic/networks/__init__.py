"""Layered networks: constructions that shatter many points, and the codes that they use."""

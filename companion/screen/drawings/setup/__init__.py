"""Drawings for setting a game up, and for scoring it."""

"""Entries by which the players correct or overrule the app."""

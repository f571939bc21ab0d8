"""Stored games: their moves, undo, the dealer, what each viewer knows, PINs and fixes."""

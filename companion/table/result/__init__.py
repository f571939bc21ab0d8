"""Entering a turn by its result, and catching up on turns that the app has missed."""

"""The pages that are about the app and not about a game."""

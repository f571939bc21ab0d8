"""The entries of a game that follows only the cards, and the change from one level to another."""

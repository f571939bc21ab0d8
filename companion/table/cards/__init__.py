"""The table at the level of cards, and the picture of the decks that every level has."""

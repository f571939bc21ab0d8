"""The board: cubes and outbreaks, and how it answers the cards that come up."""

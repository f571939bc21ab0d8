"""From New game to the first turn."""

"""What comes after a game: its result, its history and the logbook."""

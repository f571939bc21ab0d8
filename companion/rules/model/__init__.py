"""What a game is made of: the state and its parts, entries, happenings and messages."""

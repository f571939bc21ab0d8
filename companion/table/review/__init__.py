"""Looking things up: cards, the history, replays, wins and saved games."""

"""How a game runs: the engine, setup, the turn, and what all verbs share."""

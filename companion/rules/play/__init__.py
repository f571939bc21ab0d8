"""The engine and the flow of cards: decks, hands, the steps of a turn and epidemics. It runs without a board."""

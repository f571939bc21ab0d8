"""The Bio-Terrorist challenge. A happening that gives away his place, cards or actions is for `TERRORIST` alone."""

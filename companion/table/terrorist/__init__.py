"""What the Bio-Terrorist adds to the table."""

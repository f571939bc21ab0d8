"""What the team game adds to the table."""

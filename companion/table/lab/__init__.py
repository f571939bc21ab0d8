"""What the Lab challenge adds to the table."""

"""What a screen shows, as plain data that survives JSON. It says what is offered, and never gives pixels."""

"""What can be worked out from a state. Like the rules, it is pure."""

"""The open game, its clients and its devices. It runs without any screen."""

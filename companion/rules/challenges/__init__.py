"""One module or folder a challenge."""

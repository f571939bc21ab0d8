"""How each part of a scene is drawn."""

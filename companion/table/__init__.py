"""What an input means now, and the scene that answers it. Nothing here knows of Kivy or of a browser."""

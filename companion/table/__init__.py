"""The app's pages and modes. They interpret input and build scenes, and know nothing of Kivy or a browser."""

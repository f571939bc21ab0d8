"""Recognize an owner's own cards, which have no labels, from views of them that the owner has named.

Only `store` and `lesson` are free of OpenCV, so the app imports nothing else here until the camera needs it.
"""

"""Make and find the QR codes of the labels. `vision.reader` puts these steps together."""

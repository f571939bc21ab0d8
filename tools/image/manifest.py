"""manifest.py IMAGE FORMAT: describes an image to Raspberry Pi Imager, which offers its settings for no bare image."""

import hashlib
import json
import sys
from datetime import date
from pathlib import Path

DEVICES = {"Raspberry Pi 5": "pi5-64bit", "Raspberry Pi 4": "pi4-64bit"}


def manifest(image, settings_format):
    with image.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    system = {
        "name": "Pandemic companion",
        "description": "Raspberry Pi OS Lite (64-bit) that starts straight into the app",
        "icon": "",
        "url": image.resolve().as_uri(),
        "extract_size": image.stat().st_size,
        "extract_sha256": digest,
        "image_download_size": image.stat().st_size,
        "release_date": date.today().isoformat(),
        "init_format": settings_format,
        "devices": list(DEVICES.values()),
    }
    devices = [{"name": name, "description": name, "tags": [tag]} for name, tag in DEVICES.items()]
    return {"imager": {"devices": devices}, "os_list": [system]}


if __name__ == "__main__":
    image = Path(sys.argv[1])
    path = image.with_suffix(".rpi-imager-manifest")
    path.write_text(json.dumps(manifest(image, sys.argv[2]), indent=2))
    print(f"Made {image}. To write it to a card with your settings, open {path} in Raspberry Pi Imager 2.")

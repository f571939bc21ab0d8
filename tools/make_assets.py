"""Rebuild the coastline and the icon font in companion/assets from their public sources.

    python tools/make_assets.py WORLD_ATLAS MDI_FONT

The arguments are the unpacked npm packages world-atlas and @mdi/font. It needs numpy, pillow and fonttools.
The icons kept are the names in icons.json.
"""

import gzip
import json
import re
import sys
from pathlib import Path

import numpy as np
from fontTools import subset
from PIL import Image, ImageDraw

ASSETS = Path(__file__).parent.parent / "companion" / "assets"
SIZE = np.array([1600, 800])
TOP, BOTTOM = -0.1, 1.1  # the picture reaches beyond the cities; companion/assets has the same figures
OVERSAMPLING = 3


def warp():
    """Longitude and latitude to the map, exact at every city: a linear radial-basis interpolation."""
    places = json.loads((ASSETS / "places.json").read_text()).values()
    true = np.array([[place["lon"], place["lat"]] for place in places])
    shown = np.array([[place["x"], place["y"]] for place in places])

    def basis(points):
        return np.c_[np.linalg.norm(points[:, None] - true, axis=2), np.ones(len(points)), points]

    system = np.r_[basis(true), np.c_[basis(true)[:, -3:].T, np.zeros((3, 3))]]
    weights = np.linalg.solve(system, np.r_[shown, np.zeros((3, 2))])
    return lambda points: basis(points) @ weights


def coast(atlas):
    topology = json.loads((atlas / "land-50m.json").read_text())
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    to_map, picture = warp(), Image.new("L", tuple(SIZE * OVERSAMPLING))
    for polygon in topology["objects"]["land"]["geometries"][0]["arcs"]:
        for hole, ring in enumerate(polygon):
            points = np.concatenate([arcs[arc] if arc >= 0 else arcs[~arc][::-1] for arc in ring])
            points[:, 0] = np.unwrap(points[:, 0], period=360)
            if points[:, 0].mean() < -180:
                points[:, 0] += 360
            if points[:, 1].max() > -60 and np.ptp(points, axis=0).max() > 1.2:
                pixels = (to_map(points) - [0, TOP]) / [1, BOTTOM - TOP] * SIZE * OVERSAMPLING
                ImageDraw.Draw(picture).polygon([tuple(pixel) for pixel in pixels], fill=0 if hole else 255)
    land = picture.reduce(OVERSAMPLING)
    Image.merge("RGBA", [Image.new("L", land.size, 255)] * 3 + [land]).save(ASSETS / "coast.png", optimize=True)
    gray = land.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
    (ASSETS / "coast.gray.gz").write_bytes(gzip.compress(gray, mtime=0))


def icons(font):
    css = (font / "css" / "materialdesignicons.css").read_text()
    known = dict(re.findall(r'\.mdi-([\w-]+)::before \{\s+content: "\\(\w+)"', css))
    kept = {name: int(known[name], 16) for name in sorted(json.loads((ASSETS / "icons.json").read_text()))}
    options = subset.Options()
    face = subset.load_font(font / "fonts" / "materialdesignicons-webfont.ttf", options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=kept.values())
    subsetter.subset(face)
    subset.save_font(face, ASSETS / "icons.ttf", options)
    (ASSETS / "icons.json").write_text(json.dumps(kept, indent=0) + "\n")


if __name__ == "__main__":
    coast(Path(sys.argv[1]))
    icons(Path(sys.argv[2]))

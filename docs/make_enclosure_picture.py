"""Renders pictures/enclosure.png. It needs openscad and xvfb-run."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageChops

DOCS = Path(__file__).parent
MARGIN = 30


def view(part: str) -> Image.Image:
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        options = "--imgsize 2400,1800 --colorscheme Tomorrow --viewall --autocenter --quiet"
        camera = ["--camera", "0,0,0,48,0,-14,0", "-D", f'part="{part}"', "-o", file.name]
        model = DOCS.parent / "enclosure/box.scad"
        subprocess.run(["xvfb-run", "-a", "openscad", *options.split(), *camera, model], check=True)
        image = Image.open(file.name).convert("RGB")
    background = Image.new("RGB", image.size, image.getpixel((0, 0)))
    return image.crop(ImageChops.difference(image, background).getbbox()).reduce(3)


if __name__ == "__main__":
    left, right = view("assembled"), view("opened")
    size = left.width + right.width + 3 * MARGIN, max(left.height, right.height) + 2 * MARGIN
    picture = Image.new("RGB", size, left.getpixel((0, 0)))
    picture.paste(left, (MARGIN, (size[1] - left.height) // 2))
    picture.paste(right, (left.width + 2 * MARGIN, MARGIN))
    picture.save(DOCS / "pictures/enclosure.png", optimize=True)

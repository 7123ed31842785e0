"""One page of the printed deck. It needs pdftoppm."""

import subprocess
from pathlib import Path

from quartermaster.device.files.scenarios import load, locate
from quartermaster.device.printing import to_pdf

if __name__ == "__main__":
    picture = Path(__file__).parent / "pictures/cards"
    command = ["pdftoppm", "-r", "70", "-f", "3", "-singlefile", "-png", "-", str(picture)]
    subprocess.run(command, input=to_pdf(load(locate("bulge")), "a4"), check=True)

"""What a test may need from outside the checkout. It skips where that is absent."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="no ../shared beside the checkout")


def needs_tool(name):
    return pytest.mark.skipif(not shutil.which(name), reason=f"{name} is not installed")

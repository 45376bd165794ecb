"""The paths of what gets deployed."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
FUNCTIONS = ROOT / "functions"
LAYER_PACKAGE = ROOT / "shared" / "minesweeper"
LAYER_REQUIREMENTS = ROOT / "requirements" / "layer.txt"

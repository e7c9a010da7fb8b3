"""Draws the icon in each system's format."""

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader
from toolbox import ICONS

from peerdesk.model.resources import resource

LINUX_SIDES = (16, 32, 48, 128, 256)
_LARGEST_SIDE = 1024


def draw_icons() -> None:
    ICONS.mkdir(parents=True, exist_ok=True)
    for side in (*LINUX_SIDES, _LARGEST_SIDE):
        reader = QImageReader(str(resource("icon.svg")))
        reader.setScaledSize(QSize(side, side))
        if not reader.read().save(str(ICONS / f"{side}.png")):
            raise OSError(f"Could not draw the icon: {reader.errorString()}")
    with Image.open(ICONS / f"{_LARGEST_SIDE}.png") as largest:
        largest.save(ICONS / "peerdesk.ico")
        largest.save(ICONS / "peerdesk.icns")

"""Writes docs/images: the steps of the demo, as the manual shows them."""

import os
from pathlib import Path

from peerdesk.gui.unattended import settle, unattended_window
from peerdesk.gui.window import MainWindow

FOLDER = Path(__file__).parents[1] / "docs" / "images"


def photograph(window: MainWindow, step: str) -> None:
    window.desk.go_to(step)
    settle(window, quiet_seconds=0.3)
    if not window.grab().save(str(FOLDER / f"{step.lower()}.png"), quality=0):
        raise OSError(f"Could not write to {FOLDER}")


def main() -> None:
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
    FOLDER.mkdir(exist_ok=True)
    with unattended_window() as window:
        window.desk.opener.open_demo()
        settle(window)
        for step in ("Data", "Assign", "Panels", "Ranking", "Decisions"):
            photograph(window, step)


if __name__ == "__main__":
    main()

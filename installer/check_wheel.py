"""Installs PeerDesk in a new environment, away from the checkout, and runs its self-test.

As with a user's own pip, it gets the newest libraries that this Python can have.

python3 installer/check_wheel.py          from a wheel of the files as they stand
python3 installer/check_wheel.py --git    from this repository's git URL, so as last committed
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from toolbox import ROOT, install_in_new_environment, run, self_test


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--git", action="store_true")
    is_from_git = parser.parse_args().git
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        requirement = f"git+{ROOT.as_uri()}" if is_from_git else _build_wheel(folder)
        python = install_in_new_environment(folder / "venv", requirement)
        self_test(python.with_name("peerdesk.exe" if os.name == "nt" else "peerdesk"))


def _build_wheel(folder: Path) -> Path:
    run(
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "-q",
        "--disable-pip-version-check",
        "--no-deps",
        "-w",
        folder,
        ROOT,
    )
    (wheel,) = folder.glob("peerdesk-*.whl")
    return wheel


if __name__ == "__main__":
    main()

"""Sets PeerDesk up in .venv and starts it. Needs only Python 3.11 or newer.

python3 installer/bootstrap.py [ARGUMENT...]       open the window; arguments go to peerdesk
python3 installer/bootstrap.py test [ARGUMENT...]  run the tests; arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys

from qt_libraries import OFF_SCREEN_LIBRARIES, X11_LIBRARIES, install_debian_packages, missing_packages
from toolbox import ROOT, python_in, say, succeeds

VENV = ROOT / ".venv"
PYTHON = python_in(VENV)


def install_project(extras: str) -> None:
    """Make .venv and install into it, unless it already holds these versions."""
    if not (PYTHON.exists() and succeeds(PYTHON, "-c", "import pip")):
        say("Making .venv")
        make = (sys.executable, "-m", "venv", "--clear", VENV)
        is_made = succeeds(*make) or (
            sys.platform == "linux" and install_debian_packages(["python3-venv"]) and succeeds(*make)
        )
        if not is_made:
            sys.exit("Could not make .venv.")
    recipe = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    digest, stamp = hashlib.sha256(recipe).hexdigest(), VENV / "installed.txt"
    if stamp.exists() and stamp.read_text() in (digest + extras, digest + "[test,lint,model]"):
        return
    say("Installing PeerDesk and its libraries. The first time takes a minute or two.")
    if not succeeds(
        PYTHON, "-m", "pip", "install", "-q", "-c", ROOT / "constraints.txt", "-e", f"{ROOT}{extras}"
    ):
        sys.exit("The installation failed; pip's reason is above.")
    stamp.write_text(digest + extras)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("PeerDesk needs Python 3.11 or newer.")
    is_test = arguments[:1] == ["test"]
    has_display = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    is_command_line = arguments[:1] in (
        ["assign"],
        ["rank"],
        ["check"],
        ["fit"],
        ["verify"],
        ["export"],
        ["--version"],
        ["--help"],
    )
    is_off_screen = is_test or "--self-test" in arguments
    if sys.platform == "linux" and not is_command_line and (has_display or is_off_screen):
        missing = missing_packages(OFF_SCREEN_LIBRARIES | ({} if is_off_screen else X11_LIBRARIES))
        if missing and not install_debian_packages(missing):
            return 1
    install_project("[test,lint,model]" if is_test else "")
    if is_test:
        return subprocess.run([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT).returncode
    if not arguments and not has_display:
        say("There is no display, so here is the demo (invented data) on the command line.")
        demo = sorted(map(str, (ROOT / "resources" / "demo").glob("*.csv")))
        arguments = ["assign", *demo, "--seed", "demo"]
    return subprocess.run([PYTHON, "-m", "peerdesk", *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

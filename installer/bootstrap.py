"""Sets PeerDesk up in .venv and starts it. Needs only Python 3.11 or newer.

python3 installer/bootstrap.py [ARGUMENT...]       open the window; arguments go to peerdesk
python3 installer/bootstrap.py test [ARGUMENT...]  run the tests; arguments go to pytest
"""

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OFF_SCREEN_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
}
X11_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    """Set-up talks on standard error, which leaves standard output to peerdesk."""
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(list(map(str, command)), stdout=sys.stderr, env=environment).returncode == 0


def missing_packages(libraries: dict[str, str]) -> list[str]:
    missing = []
    for library, package in libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    if not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        missing.append("fonts-dejavu-core")
    return missing


def install_debian_packages(packages: list[str]) -> bool:
    """Install them if that needs no password; otherwise print the command."""
    is_root = os.geteuid() == 0
    may_sudo = not is_root and shutil.which("sudo") and succeeds("sudo", "-n", "true")
    if shutil.which("apt-get") and (is_root or may_sudo):
        apt = ["apt-get", "-qq"] if is_root else ["sudo", "-n", "apt-get", "-qq"]
        say(f"Installing {' '.join(packages)}")
        succeeds(*apt, "update")
        if succeeds(*apt, "install", "-y", "--no-install-recommends", *packages):
            return True
    say(
        f"Some system packages are missing. On Debian or Ubuntu, run:\n\n    sudo apt-get install "
        f"{shlex.join(packages)}\n"
    )
    return False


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
    is_command_line = arguments[:1] in (["assign"], ["rank"], ["fit"], ["verify"], ["--version"], ["--help"])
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
